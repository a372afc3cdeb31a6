"""An export can be edited and imported, but undoes nothing that was done after it was made."""

import re

import pytest

from catalog import store
from catalog.core.entries import Backend, Device, Suite, Term, Toolchain
from catalog.core.problems import ConflictError
from catalog.files.exporting import exported
from catalog.files.source import Source
from catalog.importing import import_files
from tests.support.catalogs import edit_stored, key, small, stored

pytestmark = pytest.mark.django_db


def lab_brings(runner, **header):
    document = small() | header
    document["devices"][0]["runner"] = runner
    return stored(document)


def server():
    return store.current().find(Device, "server")


class Download:
    def __init__(self, file_format, actor="tester"):
        file = exported(store.current(), file_format, "devices" if file_format == "csv" else "")
        self.name, self.text, self.actor = file.filename, file.content.decode(), actor

    def edit(self, old, new):
        self.text, count = re.subn(rf"\b{old}\b", new, self.text)
        assert count == 1
        return self

    def send(self, **options):
        source = Source(self.name, self.text.encode())
        return import_files([source], store.Author(self.actor, "api"), **options)


@pytest.fixture(params=["yaml", "json", "csv"])
def download(request, db):
    lab_brings("first")
    return lambda **options: Download(request.param, **options)


@pytest.mark.parametrize("runner", ["first", "mine"])
def test_an_old_export_does_not_overwrite_what_another_file_brought(download, runner):
    old = download().edit("first", runner)
    lab_brings("second")
    message = f'runner: was changed by tester after .*has "second"; the file has "{runner}"'
    with pytest.raises(ConflictError, match=message):
        old.send()
    old.send(force=True)
    assert server().runner == runner


def test_an_old_export_is_caught_though_a_newer_one_came_under_its_name(download):
    old = download()
    lab_brings("second")
    download().edit("usb", "wifi").send()
    with pytest.raises(ConflictError, match="device 'server': runner"):
        old.send()


def test_an_old_export_revives_nothing_that_was_retired_since(download):
    old = download()
    stored(small() | {"devices": small()["devices"][1:]}, prune=True)
    with pytest.raises(ConflictError, match="retired: was changed"):
        old.send()


@pytest.mark.parametrize("runner", ["first", "mine"])
def test_a_fresh_export_may_change_anything_again_and_again(download, runner):
    lab_brings("second")
    edit_stored(Device, "server", runner="typed")
    fresh = download().edit("typed", runner)
    fresh.send()
    assert server().runner == runner
    fresh.edit(runner, "typed").send()
    assert server().runner == "typed"


def test_an_export_is_not_held_up_by_changes_that_it_leaves_alone(download):
    mine = download().edit("first", "mine")
    stored({"name": "other", "devices": [{"name": "new", "kind": "cpu"}]})
    mine.send()
    assert server().runner == "mine"


def test_two_people_s_downloads_of_one_name_do_not_undo_each_other(download):
    ours, theirs = download(), download(actor="colleague")
    theirs.edit("first", "theirs").send()
    with pytest.raises(ConflictError, match="was changed by colleague"):
        ours.edit("usb", "wifi").send()


def test_an_old_sheet_neither_prunes_nor_revives_against_a_colleague_s():
    stored(small())
    ours, theirs = Download("csv"), Download("csv", actor="colleague")
    theirs.text = f"name,key,kind,retired\nboard,,cpu,\nphone,{key('phone')},gpu,yes\n"
    theirs.send()
    with pytest.raises(ConflictError, match=r"(?s)'phone': retired.*'board'.*the file lacks it"):
        ours.send(prune=True)


def test_an_export_does_not_redo_an_edit_that_was_taken_back(download):
    mine = download().edit("first", "mine")
    mine.send()
    edit_stored(Device, "server", runner="first")
    with pytest.raises(ConflictError, match="was edited elsewhere"):
        mine.send()


def test_an_export_may_change_a_suite_though_it_lacks_some_entries():
    stored(small())
    fresh = Download("yaml").edit("name: all", "name: all\n  description: Mine")
    fresh.text = re.sub(r"(?s)execution_configs:\n- .*?(?=devices:)", "", fresh.text)
    fresh.edit(r"compile_configs: \['\*'\]\n    execution_configs", "compile_configs").send()
    assert store.current().find(Suite, "all").blocks[0].execution_configs == ()


def test_a_copy_without_a_mark_cannot_bring_back_an_earlier_value():
    lab_brings("first")
    lab_brings("second")
    with pytest.raises(ConflictError, match="runner: would go back to an earlier value"):
        lab_brings("first", name="copy")
    lab_brings("first")
    assert server().runner == "first"


def test_a_fresh_export_may_bring_back_what_an_earlier_one_of_its_name_held(download):
    download().edit("usb", "wifi").send()
    edit_stored(Device, "server", runner="typed")
    download().edit("typed", "first").send()
    assert server().runner == "first"


@pytest.mark.parametrize("kind", [Suite, Toolchain, Backend, Term])
def test_an_old_export_makes_no_twin_of_an_entry_that_was_renamed_since(kind):
    stored(small())
    old, entry = Download("yaml"), store.current().all(kind)[0]
    edit_stored(kind, entry.id, name="renamed")
    with pytest.raises(ConflictError, match="'renamed': name: was changed by tester after"):
        old.send()
    assert [new.id for _, new in old.send(force=True).differences] == [entry.id]
    assert store.current().get(kind, entry.id).name == entry.name


def test_a_fresh_export_may_give_a_new_entry_the_name_that_another_gave_up():
    stored(small())
    edit_stored(Suite, "all", name="renamed")
    fresh = Download("yaml")
    fresh.text = re.sub(r"- id: \S+\n  name: renamed", "- name: all", fresh.text)
    fresh.send()
    assert [suite.name for suite in store.current().all(Suite)] == ["all", "renamed"]


def test_a_copy_in_git_makes_no_twin_of_an_entry_that_was_renamed_since():
    stored(small())
    stored(small() | {"name": "copy"})
    edit_stored(Suite, "all", name="renamed")
    with pytest.raises(ConflictError, match="suite 'renamed': name: was edited elsewhere"):
        stored(small() | {"name": "copy"})


def test_an_export_takes_from_a_term_what_it_held_and_leaves_later_additions():
    stored(small())
    edit_stored(Term, "format/onnx", aliases=["dropped"])
    fresh = Download("yaml")
    fresh.text = fresh.text.replace("  aliases: [dropped]\n", "")
    edit_stored(Term, "format/onnx", aliases=["dropped", "later"])
    fresh.send()
    assert store.current().find(Term, "format/onnx").aliases == ("later",)


def test_an_export_that_colleagues_share_in_git_is_told_to_drop_its_mark():
    lab_brings("first")
    shared = Download("yaml").edit("first", "second")
    shared.send()
    shared.actor = "colleague"
    with pytest.raises(ConflictError, match="keeps this export in git, delete its `based_on`"):
        shared.edit("second", "third").send()
    shared.text = re.sub("based_on: .*\n", "", shared.text)
    shared.send()
    assert server().runner == "third"
