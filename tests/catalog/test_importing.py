import json
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command

from catalog import store
from catalog.core.documents import Draft
from catalog.core.entries import CompileConfig, Device, Model, Suite, Term
from catalog.core.problems import ConflictError, InvalidError
from catalog.files.source import Source
from catalog.importing import import_files
from catalog.models import Revision
from tests.support.catalogs import TESTER, catalog_of, edit_stored, entry, key, small, stored

pytestmark = pytest.mark.django_db


def find(kind, name):
    return store.current().find(kind, name)


def with_flags(*flags, **header):
    document = small() | header
    document["compile_configs"][0]["flags"] = list(flags)
    return document


def test_the_report_counts_entries_and_runs():
    assert stored(small()).report()["runs"] == {"added": 5, "removed": 0, "redefined": 0}
    document = with_flags("-O2")
    del document["devices"][1]
    report = stored(document, prune=True).report()
    assert report["runs"] == {"added": 0, "removed": 1, "redefined": 4}
    assert report["changed"][0]["fields"] == {"flags": {"from": ["-O3"], "to": ["-O2"]}}
    assert [item["name"] for item in report["retired"]] == ["phone"]


def test_a_dry_run_and_an_unchanged_file_write_nothing():
    stored(small())
    assert stored(with_flags("-O2"), dry_run=True).impact.counts["redefined"] == 4
    assert stored(small()).differences == []
    assert Revision.objects.count() == 1


def test_a_bad_file_writes_nothing_and_lists_all_its_errors(tmp_path):
    path = tmp_path / "bad.yaml"
    path.write_text(
        "terms:\n"
        "  - {vocabulary: format, name: onnx}\n"
        "models:\n"
        "  - name: a\n"
        "    format: onx\n"
        "  - name: b\n"
        "    format: onnx\n"
        "    fetch: maybe\n"
        "divices: []\n"
    )
    with pytest.raises(CommandError) as failure:
        call_command("import_catalog", path)
    places = sorted(
        line.removeprefix(str(path)).split(": ")[0] for line in str(failure.value).splitlines()
    )
    assert places == [":5", ":8", ":9"]
    assert list(store.current()) == []


def test_two_different_entries_under_one_key_are_both_named():
    document = small()
    document["models"].append(document["models"][0] | {"name": "twin"})
    with pytest.raises(InvalidError, match=r"models\[2\]: model 'twin'.*'vision' at .*models\[0\]"):
        stored(document)


def test_an_entry_with_a_key_matches_by_key_alone():
    stored(small())
    document = small()
    document["models"][0]["name"] = "sight"
    assert [new.name for _, new in stored(document).differences] == ["sight"]
    document["models"][0]["key"] = key("another")
    with pytest.raises(InvalidError, match="already names the model 'sight'"):
        stored(document)
    stored(document, prune=True)
    assert find(Model, "sight").key == key("another")


def test_a_keyless_entry_keeps_its_key_and_takes_over_none_of_another_origin():
    stored(small())
    document = {"name": "mine", "models": [{"name": "new", "format": "onnx"}]}
    stored(document)
    first = find(Model, "new").key
    stored({"name": "mine"}, prune=True)
    document["models"][0]["entry"] = "main"
    stored(document)
    assert (find(Model, "new").key, find(Model, "new").retired) == (first, False)
    with pytest.raises(InvalidError, match="already names"):
        stored(document | {"name": "theirs"})


def test_an_edit_made_elsewhere_stops_the_import_and_both_are_shown():
    stored(small())
    edit_stored(CompileConfig, "fast", flags=["-O1"])
    with pytest.raises(ConflictError, match=r'catalog has \["-O1"\]; the file has \["-O3"\]'):
        stored(small())
    stored(with_flags("-O1"))
    stored(with_flags("-O2"))
    edit_stored(CompileConfig, "fast", flags=["-O0"])
    stored(small(), force=True)
    assert find(CompileConfig, "fast").flags == ("-O3",)


def test_two_files_do_not_silently_undo_each_other():
    stored(small())
    stored(with_flags("-O2", name="copy"))
    with pytest.raises(ConflictError, match="edited elsewhere"):
        stored(small())


def test_a_stranger_s_suite_of_the_same_name_is_a_conflict():
    stored(small())
    with pytest.raises(ConflictError, match="managed by 'small'"):
        stored({"name": "other", "suites": [{"name": "ALL"}]})


def test_pruning_retires_only_the_file_s_own_entries_and_an_import_revives_them():
    stored(small())
    stored({"name": "other", "devices": [entry("theirs", kind="cpu")]})
    store.save([Draft(Device, {"name": "typed", "kind": "cpu"})], TESTER)
    stored(small() | {"devices": []}, prune=True)
    assert [device.name for device in store.current().active(Device)] == ["theirs", "typed"]
    stored(small())
    assert len(store.current().active(Device)) == 4


def test_pruning_an_entry_edited_elsewhere_is_a_conflict():
    stored(small())
    edit_stored(Device, "phone", os="android")
    with pytest.raises(ConflictError, match="the file lacks it"):
        stored(small() | {"devices": []}, prune=True)


def test_files_share_a_term_and_each_keeps_what_it_brought():
    def onnx(origin, **fields):
        return {"name": origin, "terms": [{"vocabulary": "format", "name": "onnx", **fields}]}

    stored(onnx("a", aliases=["A"], printed_as="ONNX"))
    stored(onnx("b", aliases=["B"]))
    assert stored(onnx("a", aliases=["A"], printed_as="ONNX")).differences == []
    assert (find(Term, "onnx").aliases, find(Term, "onnx").printed_as) == (("A", "B"), "ONNX")
    stored({"name": "a"}, prune=True)
    assert not find(Term, "onnx").retired


def test_a_file_s_successor_is_applied_once():
    document = small()
    document["suites"][0]["blocks"][0]["devices"] = [key("phone")]
    stored(document)
    document["devices"].append(entry("tablet", kind="gpu", replaces=key("phone")))
    assert stored(document).impact.counts == {"added": 1, "removed": 1, "redefined": 0}
    assert find(Suite, "all").blocks[0].devices == (key("tablet"),)
    assert stored(document).differences == []


def test_includes_are_found_beside_the_file_but_not_from_an_upload(tmp_path):
    (tmp_path / "small.json").write_text(json.dumps(small() | {"include": ["top.yaml"]}))
    top = tmp_path / "top.yaml"
    top.write_text("include: [small.json, 'builtin:acl']\n")
    with pytest.raises(InvalidError, match="only built-ins"):
        import_files([Source("top.yaml", top.read_bytes())], TESTER)
    call_command("import_catalog", top)
    assert find(Model, "vision").origin == "small"
    assert find(Term, "data_layout/nhwc").origin != "top"


def with_line_of_phones(*names):
    """The suite names `phone`, and each further device replaces the one before it."""
    document = small()
    document["suites"][0]["blocks"][0]["devices"] = [key("phone")]
    for old, new in pairwise(("phone", *names)):
        document["devices"].append(entry(new, kind="gpu", replaces=key(old)))
    return document


@pytest.mark.parametrize("step", [1, -1])
def test_the_last_of_a_line_of_successors_takes_the_place_of_the_first(step):
    document = with_line_of_phones("phone 2", "phone 3", "phone 4")
    document["devices"] = document["devices"][::step]
    assert stored(document).impact.counts["added"] == 1
    assert find(Suite, "all").blocks[0].devices == (key("phone 4"),)
    assert stored(document).differences == []


def test_a_file_leaves_in_place_the_successor_of_its_successor():
    stored(with_line_of_phones("phone 2"))
    fields = entry("phone 3", kind="gpu", replaces=key("phone 2"))
    store.save([Draft(Device, fields)], TESTER)
    assert stored(with_line_of_phones("phone 2")).differences == []


def test_of_two_successors_the_first_by_name_takes_the_place_whatever_their_order():
    document = with_line_of_phones("b")
    document["devices"].append(entry("a", kind="gpu", replaces=key("phone")))
    stored(document)
    assert find(Suite, "all").blocks[0].devices == (key("a"),)


@pytest.mark.parametrize("unknown", [key("typo"), key("vision")])
def test_a_file_hears_once_that_it_replaces_nothing(unknown):
    document = small()
    document["devices"].append(entry("tablet", kind="gpu", replaces=unknown))
    assert stored(document).notes == [
        f"The device 'tablet' replaces {unknown}, which is no device's key here, "
        "so it retires nothing."
    ]
    assert stored(document).notes == []
    edit_stored(Device, "tablet", os="android", replaces=unknown)


def test_a_file_hears_that_its_change_to_a_replaced_entry_reaches_no_run():
    stored(small())
    store.save([Draft(Device, entry("tablet", kind="gpu", replaces=key("phone")))], TESTER)
    document = small()
    assert stored(document).notes == []
    document["devices"][1]["os"] = "android"
    [note] = stored(document).notes
    assert "was replaced by the device 'tablet'" in note


def test_entries_that_replace_each_other_are_refused():
    document = with_line_of_phones("phone 2")
    document["devices"][1]["replaces"] = key("phone 2")
    with pytest.raises(InvalidError, match="device 'phone': replaces: goes round in a circle"):
        stored(document)
    document["devices"][2]["retired"] = True
    stored(document)
    assert find(Device, "phone").active


@pytest.mark.parametrize("step", [1, -1])
def test_one_import_can_rename_an_entry_and_give_its_name_to_a_new_one(step):
    stored(small())
    document = small()
    document["models"][0]["name"] = "old vision"
    document["models"].append({"name": "vision", "format": "onnx"})
    document["models"] = document["models"][::step]
    stored(document)
    assert find(Model, "old vision").key == key("vision") != find(Model, "vision").key
    assert stored(document).differences == []


@pytest.mark.parametrize("imported_before", [False, True])
def test_a_new_suite_can_take_the_name_that_an_exported_one_was_born_with(imported_before):
    if imported_before:
        stored(small())
    born = catalog_of(small()).find(Suite, "all").id
    document = small()
    document["suites"] = [{"name": "all"}, document["suites"][0] | {"id": born, "name": "old"}]
    stored(document)
    assert find(Suite, "old").id == born != find(Suite, "all").id
    assert stored(document).differences == []


def test_a_term_that_two_files_give_options_is_the_same_in_memory_as_in_its_row():
    for origin in ("z", "a"):
        term = {"vocabulary": "format", "name": "onnx", "options": {origin: "1"}}
        outcome = stored({"name": origin, "terms": [term]})
    assert list(outcome.after.find(Term, "onnx").options) == list(find(Term, "onnx").options)


@pytest.mark.parametrize("old", [[], [{}], [{"retired": True}]])
def test_a_keyless_successor_of_the_same_name_gets_a_key_of_its_own(old):
    stored(small())
    document = small()
    phone = document["devices"].pop()
    document["devices"] += [phone | fields for fields in old]
    document["devices"].append({"name": "phone", "kind": "gpu", "replaces": key("phone")})
    assert stored(document).impact.counts == {"added": 1, "removed": 1, "redefined": 0}
    assert stored(document).differences == []


def test_one_import_can_retire_an_entry_and_give_its_name_to_a_new_one():
    stored(small())
    document = small()
    document["models"][0]["retired"] = True
    document["models"].append({"name": "vision", "format": "onnx"})
    stored(document)
    assert find(Model, "vision").key != key("vision")
    assert stored(document).differences == []


def test_a_successor_that_kept_the_old_key_is_refused():
    document = small()
    document["devices"][1]["replaces"] = key("phone")
    with pytest.raises(InvalidError, match="replaces: is the entry's own key"):
        stored(document)


def test_a_keyless_successor_never_takes_the_key_of_an_earlier_one():
    stored(small())
    keys = [key("phone")]
    for _ in range(3):
        document = small()
        document["devices"][1] = {"name": "phone", "kind": "gpu", "replaces": keys[-1]}
        stored(document, prune=True)
        keys.append(find(Device, "phone").key)
    assert len(set(keys)) == 4
