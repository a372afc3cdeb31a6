import io

import pytest
from django.core.management import call_command

from catalog import store
from catalog.admin import panels
from catalog.admin.pages import entry_url, kind_url
from catalog.core.entries import (
    KINDS,
    Axis,
    AxisValue,
    CompileConfig,
    Device,
    Model,
    OpCapability,
    Rule,
    Suite,
    Toolchain,
)
from catalog.models import Revision
from tests.support.catalogs import edit_stored, entry, generated, key, stored
from tests.support.forms import Page


def find(kind, name):
    return store.current().find(kind, name)


def test_saving_any_starter_entry_untouched_changes_nothing(client_with_role):
    call_command("init", stdout=io.StringIO(), stderr=io.StringIO())
    client, catalog = client_with_role("editors"), store.current()
    for kind in KINDS:
        assert Page.at(client, kind_url(kind)).texts("h1")
        assert "Name" in Page.at(client, kind_url(kind, "add")).text or kind is OpCapability
        for found in catalog.all(kind)[:: 1 if kind is Toolchain else 25]:
            page = Page.at(client, entry_url(found)).press("Save and continue editing")
            assert "Nothing was changed." in page.text, found.name


@pytest.mark.parametrize("typed", [{"name": "quick"}, {"description": "New."}])
def test_fields_that_were_not_touched_stay_exactly_as_they_were(visit, typed):
    edit_stored(CompileConfig, "fast", flags=["a\nb", " ", ""], options={"x": ["1", {"y": "no"}]})
    before = find(CompileConfig, "fast")
    visit("compileconfig/fast/change/").press("Save", typed)
    after = store.current().get(CompileConfig, before.id)
    assert (after.flags, after.options) == (before.flags, before.options)
    assert all(getattr(after, name) == value for name, value in typed.items())


def test_a_flag_with_a_line_break_survives_an_edit_of_its_neighbours(visit):
    edit_stored(CompileConfig, "fast", flags=["a\nb"])
    page = visit("compileconfig/fast/change/")
    page.press("Save", {"flags": page.value("flags") + "\r\n-g"}).press("Keep the IDs")
    assert find(CompileConfig, "fast").flags == ("a\nb", "-g")


def test_problems_stand_at_their_fields_and_what_was_typed_stays(visit):
    typed = {"name": "SERVER2", "kind": "cpuu", "pinned_cores": "1, x", "timeout_minutes": "0"}
    page = visit("device/add/").press("Save", typed)
    assert "Did you mean 'cpu'" in page.problem("kind")
    assert page.problem("pinned_cores").startswith("Item 2: expected a whole number")
    assert page.problem("timeout_minutes") == "This is 0; the least allowed is 1"
    assert {name: page.value(name) for name in typed} == typed
    assert Revision.objects.count() == 1


def test_a_problem_within_a_block_stands_at_its_selector(visit):
    typed = {"blocks": ["7", "0"], "blocks.7.models": "vision\nnope"}
    page = visit("suite/all/change/").press("Save", typed)
    assert "Unknown model 'nope'" in page.problem("blocks.7.models")
    assert page.problem("blocks.7.devices") == "This is required"
    assert not page.problem("blocks.0.models")


def test_a_saved_key_is_shown_but_cannot_be_changed(visit):
    page = visit("model/vision/change/")
    assert key("vision") in page.text
    assert not page.html.select("[name=key]")
    page.press("Save", {"key": key("other"), "name": "sight"})
    assert find(Model, "sight").key == key("vision")


def test_a_box_that_starts_ticked_can_be_unticked(visit):
    typed = {"name": "hub", "format": "onnx"}
    visit("model/add/").press("Save", typed).press("Confirm and save")
    assert find(Model, "hub").fetch
    page = visit("model/hub/change/").press("Save", {"fetch": ""})
    assert "was saved" in page.text
    assert not find(Model, "hub").fetch


def test_a_stage_is_typed_as_commands_environment_and_files(visit):
    typed = {
        "import.commands": "convert\n${MODEL_PATH}\n\ncheck",
        "import.env": "THREADS=1",
        "import.files": "0",
        "import.files.0.name": "convert.ini",
        "import.files.0.content": "[a]\r\n  b = 1\r\n",
    }
    preview = visit("toolchain/kiln/change/").press("Save", typed)
    assert "Make a successor" not in preview.text
    preview.press("Keep the IDs")
    stage = find(Toolchain, "kiln").import_stage
    assert stage.commands == (("convert", "${MODEL_PATH}"), ("check",))
    assert (stage.env, stage.files) == ({"THREADS": "1"}, {"convert.ini": "[a]\n  b = 1\n"})


def test_a_command_typed_on_one_line_is_refused_at_its_stage(visit):
    assert not visit("toolchain/add/").html.select(".group[open]")
    page = visit("toolchain/add/").press("Save", {"name": "oven", "run.commands": "oven --hot"})
    assert "Give each argument its own line" in page.problem("run.commands")
    assert page.texts(".group[open] > summary strong") == ["Run"]
    assert not store.current().candidates(Toolchain, "oven")


def test_an_axis_is_added_with_its_values_and_then_selected(visit):
    typed = {"name": "cache", "default": "warm", "values.0.name": "cold", "values.0.flags": "-c"}
    page = visit("axis/add/").press("Save and continue editing", typed)
    assert "cold -c" in page.text
    clash = page.press("Save", {"values": "0", "values.0.name": "Cold"})
    assert "already names" in clash.text
    assert find(AxisValue, "cold").flags == ("-c",)
    axis = find(Axis, "cache")
    preview = visit("suite/all/change/").press("Save", {f"blocks.0.axes.{axis.id}": "warm\ncold"})
    assert "5 runs added" in preview.text


def test_an_add_form_is_prefilled_from_its_address(visit):
    query = {"name": "no", "skip": "1", "match.models": ["vision", "asr"], "match.devices": "phone"}
    preview = visit("rule/add/", **query).press("Save", {"reason": "Crashes."})
    assert "1 run removed" in preview.text
    preview.press("Confirm and save")
    rule = find(Rule, "no")
    assert (rule.skip, rule.match.models) == (True, (key("vision"), key("speech")))


def test_a_duplicate_is_a_new_entry_with_the_same_fields(visit):
    visit("device/add/", _copy="phone").press("Save").press("Confirm and save")
    copy = find(Device, "phone copy")
    assert (copy.runner, copy.key != key("phone")) == (("android", "usb"), True)


def test_a_suite_may_hold_more_blocks_and_names_than_djangos_default_limit(visit):
    block = {"models": ["vision"], "devices": ["server"], "compile_configs": ["fast"]}
    edit_stored(Suite, "all", blocks=[block] * 200)
    page = visit("suite/all/change/").press("Save", {"blocks.199.models": "speech"})
    page.press("Confirm and save")
    blocks = find(Suite, "all").blocks
    assert (len(blocks), blocks[-1].models) == (200, (key("speech"),))


def test_a_stale_form_is_refused_and_saving_again_keeps_both_edits(visit):
    page = visit("model/vision/change/")
    edit_stored(Model, "vision", description="Theirs.", aliases=["theirs"])
    stale = page.press("Save", {"name": "sight", "aliases": "mine"})
    assert "changed while you were editing it" in stale.text
    assert "You both changed aliases" in stale.text
    assert find(Model, key("vision")).name == "vision"
    stale.press("Save")
    saved = find(Model, "sight")
    assert (saved.description, saved.aliases) == ("Theirs.", ("mine",))


def test_a_viewer_reads_the_fields_and_is_offered_no_edit(visit_as_viewer):
    page = visit_as_viewer("suite/all/change/")
    assert "Blocks models * compile_configs *" in page.text
    assert "Managed by the file small" in page.text
    for path in ("suite/all/change/", "model/", "model/vision/history/"):
        assert not visit_as_viewer(path).html.select("form[method=post] button")


def test_ops_are_read_from_an_uploaded_model(visit):
    helper = pytest.importorskip("onnx.helper")
    x, y = (helper.make_tensor_value_info(name, 1, [1, 4]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Relu", ["x"], ["y"])], "graph", [x], [y])
    file = io.BytesIO(helper.make_model(graph).SerializeToString())
    page = visit("model/vision/change/").press("Read ops", {"_upload": file, "name": "sight"})
    assert (page.value("ops"), page.value("name")) == ("Relu 1 f32", "sight")
    page.press("Save")
    assert [use.op for use in find(Model, "sight").ops] == ["Relu"]


def test_a_file_that_is_no_model_is_refused(visit):
    page = visit("model/vision/change/").press("Read ops", {"_upload": io.BytesIO(b"plain text")})
    assert "Nothing was saved" in page.text


def test_a_retired_entry_in_a_selector_is_explained(visit):
    edit_stored(Suite, "all", blocks=[{"models": ["vision", "speech"], "devices": ["*"]}])
    edit_stored(Model, "vision", retired=True)
    page = visit("suite/all/change/")
    assert page.value("blocks.0.models").split() == [key("vision"), "speech"]
    assert f"{key('vision')} The model vision" in page.text


def test_other_apps_add_panels(visit, monkeypatch):
    monkeypatch.setattr(panels, "_providers", [])
    panels.register(Model)(lambda request, entry, catalog: None)
    for kind in (Model, Device):
        panels.register(kind)(
            lambda request, entry, catalog: panels.Panel(
                "State", "catalog/state.html", {"entry": entry}
            )
        )
    edit_stored(Model, "vision", retired=True)
    assert visit("model/vision/change/").texts(".panel")[1:] == ["Stateretired"]


def test_names_stay_text_on_every_page(visit):
    name = '<script>alert("x")</script>/é'
    stored({"models": [entry(name, format="onnx", tags=[name], description=name)]}, "other.json")
    pages = [visit("model/"), visit("history/"), visit(f"model/{key(name)}/variants/")]
    pages.append(visit(f"model/{key(name)}/change/").press("Save", {"entry": name}))
    pages.append(pages[-1].press("Keep the IDs"))
    for page in pages:
        assert name in page.text
        assert not page.html.select("script")


@pytest.mark.parametrize(
    "path", ["model/", "model/vision/change/", "suite/all/change/", "history/"]
)
def test_queries_do_not_grow_with_the_catalog(visit, path, django_assert_max_num_queries):
    stored({"models": generated(models=150)["models"]}, "many.json")
    visit(path)
    with django_assert_max_num_queries(11):
        visit(path)
