import itertools
import json

import pytest
from django.core.management import CommandError, call_command

from benchmarks.matrix import Selection
from benchmarks.questions.emptiness import why_empty
from benchmarks.questions.explaining import explain, explain_named
from catalog.core.entries import CompileConfig, Device, Model, Rule, Suite
from tests.support.catalogs import added, catalog_of, edited, runs_of, small, stored
from tests.support.random_catalogs import random_document

BROKEN = {
    "name": "broken",
    "match": {"models": ["vision"], "backends": ["kiln/cpu"]},
    "skip": True,
    "reason": "Crashes.",
    "link": "https://bugs.example/1",
}


@pytest.mark.parametrize("seed", range(25))
def test_a_cell_has_reasons_exactly_when_expansion_gives_it_no_run(seed):
    catalog = catalog_of(random_document(seed))
    runs = runs_of(catalog).values()
    for cell in itertools.product(*map(catalog.all, (Model, CompileConfig, Device))):
        names = [entry.name for entry in cell]
        own = [r["id"] for r in runs if [r["model"], r["compile_config"], r["device"]] == names]
        found = explain(catalog, *cell)
        assert [run["id"] for run in found["runs"]] == own
        assert (found["state"] == "in_matrix") == (not found["reasons"]) == bool(own)


def test_every_reason_is_given():
    catalog = edited(catalog_of(small()), CompileConfig, "shaders", architectures=["arm"])
    catalog = edited(catalog, Device, "server", backends=["kiln/cpu"])
    found = explain_named(edited(catalog, Suite, "all", blocks=[]), "vision", "shaders", "server")
    codes = [reason["code"] for reason in found["reasons"]]
    assert codes == ["format", "device_kind", "device_backends", "architecture", "not_in_suite"]
    assert found["state"] == "incompatible"
    assert found["alternatives"]["compile_configs"] == ["fast"]


def test_a_skip_rule_removes_its_pair_alone_and_says_what_would_work():
    document = small()
    document["backends"].append({"toolchain": "kiln", "name": "interpreter"})
    catalog = added(catalog_of(document), CompileConfig, name="plain", backend="kiln/interpreter")
    skipping = added(catalog, Rule, **BROKEN)
    lost = [run for i, run in runs_of(catalog).items() if i not in runs_of(skipping)]
    assert {(run["model"], run["backend"]) for run in lost} == {("vision", "kiln/cpu")}
    found = explain_named(skipping, "vision", "fast", "server")
    (reason,) = found["reasons"]
    assert (found["state"], reason["rule"], reason["link"]) == ("skipped", "broken", BROKEN["link"])
    assert found["alternatives"]["backends"] == ["kiln/interpreter"]


def test_a_cell_that_keeps_some_runs_shows_the_rule_that_took_the_others():
    rule = BROKEN | {"match": {"execution_configs": ["single"]}}
    found = explain_named(added(catalog_of(small()), Rule, **rule), "vision", "fast", "server")
    assert (found["count"], [reason["rule"] for reason in found["skipped"]]) == (1, ["broken"])


def test_a_missing_op_list_or_table_is_shown_as_unknown():
    found = explain_named(catalog_of(small()), "vision", "fast", "server")
    assert found["in_matrix"]
    assert "no op list" in found["unknown"][0]


def test_an_empty_selection_says_which_filter_empties_it():
    catalog = catalog_of(small())
    filters = {"model": ["vision"], "compile_config": ["shaders"], "device": ["phone"]}
    sentences = why_empty(catalog, Selection.named(catalog, filters))
    assert sentences == [
        "kiln/gpu reads tflite, not onnx.",
        "Runs that meet all filters but the one on the model: 1.",
    ]


def test_the_command_prints_the_reason_and_its_link(db, capsys):
    stored(small() | {"rules": [BROKEN]})
    arguments = ["explain", "--model", "vision", "--compile-config", "fast", "--device", "server"]
    call_command(*arguments)
    assert "Crashes. https://bugs.example/1" in capsys.readouterr().out
    call_command(*arguments, "--json")
    assert json.loads(capsys.readouterr().out)["state"] == "skipped"
    with pytest.raises(CommandError, match="--model: give it only once"):
        call_command(*arguments, "--model", "speech")


@pytest.mark.parametrize(
    ("cell", "filters", "state", "message"),
    [
        ("vision fast server", {"execution_config": ["single"]}, "skipped", "Crashes."),
        ("vision fast server", {"suite": ["none"]}, "not_selected", "Its runs, in all, miss"),
        ("speech shaders phone", {"execution_config": ["parallel"]}, "incompatible", "kiln/cpu"),
    ],
)
def test_filters_ask_about_some_of_a_cells_runs(cell, filters, state, message):
    rule = BROKEN | {"match": {"models": ["vision"], "execution_configs": ["single"]}}
    catalog = added(added(catalog_of(small()), Rule, **rule), Suite, name="none")
    assert explain_named(catalog, *cell.split(), {"suite": ["all"]})["count"] == 1
    found = explain_named(catalog, *cell.split(), filters)
    (reason,) = found["reasons"]
    assert (found["state"], found["count"]) == (state, 0)
    assert message in reason["message"]


def test_an_empty_selection_gives_no_reason_of_a_backend_that_it_excludes():
    catalog = catalog_of(small())
    filters = {"model": ["vision"], "backend": ["kiln/gpu"], "device": ["phone"]}
    sentences = why_empty(catalog, Selection.named(catalog, filters))
    assert sentences[0] == "kiln/gpu reads tflite, not onnx."
    assert not any("kiln/cpu" in sentence for sentence in sentences)
