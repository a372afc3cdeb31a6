import pytest

from benchmarks.matrix import lookup, matrix_of
from benchmarks.matrix.changes.runs import count_changes
from catalog.core import entries
from catalog.core.entries import (
    KINDS,
    Axis,
    CompileConfig,
    Device,
    ExecutionConfig,
    Model,
    Rule,
    Term,
    Toolchain,
)
from tests.support.catalogs import added, catalog_of, edited, entry, runs_of, small
from tests.support.random_catalogs import random_document


def prints(catalog):
    return {
        i: (run["module_fingerprint"], run["fingerprint"]) for i, run in runs_of(catalog).items()
    }


def test_the_recipe_is_a_stored_format():
    """If this fails, every stored result would read as measured under an older definition."""
    document = small()
    document["toolchains"][0] |= {
        "version": "1.0",
        "typed_options": {"host": "architecture"},
        "import": {"commands": ["prepare"], "env": {"A": "1"}, "files": {"f": "${model.entry}"}},
    }
    document["models"][0] |= {"checksum": "ab" * 32, "inputs": ["1xf32"], "loader": {"class": "V"}}
    document["compile_configs"][0]["options"] = {"host": "x86", "levels": ["1", "2"]}
    document["execution_configs"][1]["options"] = {"warmup": "3"}
    document["devices"][0] |= {
        "os": "linux",
        "hardware": "Zen",
        "machine": "m",
        "pinned_cores": [1],
    }
    document["inputs"] = [entry("noise", source="noise.npy", options={"seed": "1"})]
    document["suites"][0]["blocks"][0]["inputs"] = ["noise"]
    by_name = {run["name"]: run for run in runs_of(catalog_of(document)).values()}
    run = by_name["vision fast parallel with noise @ server"]
    assert (
        run["module_fingerprint"]
        == "80fe01289692ac6d9ffba9e9a1f7b332a15546248c4b4d0faeda5f130ada2f72"
    )
    assert run["fingerprint"] == "7f160fb2a18fd4c98fe608d6e8a4cb666034a5eae1020b87d628ab638862aeb3"


@pytest.mark.parametrize("seed", range(1, 6))
def test_renaming_any_entry_but_a_rule_changes_no_id_and_no_fingerprint(seed):
    catalog = renamed = catalog_of(random_document(seed))
    for kind in KINDS:
        for item in catalog.all(kind) if kind not in (Rule, entries.OpCapability) else ():
            renamed = edited(renamed, kind, item.id, name=f"{item.name[::-1]} (new)")
    assert prints(renamed) == prints(catalog) != {}


def test_renaming_the_term_of_a_typed_option_changes_no_fingerprint():
    catalog = edited(catalog_of(small()), Toolchain, "kiln", typed_options={"host": "architecture"})
    catalog = edited(catalog, CompileConfig, "fast", options={"host": "X86"})
    renamed = edited(catalog, Term, "architecture/x86", name="amd64")
    assert renamed.find(CompileConfig, "fast").options == {"host": "amd64"}
    assert prints(renamed) == prints(catalog)


def test_adding_an_axis_changes_nothing():
    catalog = catalog_of(small())
    with_axis = added(
        catalog, Axis, name="cache", position=4, default="warm", values=[{"name": "cold"}]
    )
    assert runs_of(with_axis) == runs_of(catalog)


@pytest.mark.parametrize(
    ("kind", "name", "fields", "field", "module_too"),
    [
        (CompileConfig, "fast", {"flags": ["-O2"]}, "compile_config", True),
        (CompileConfig, "fast", {"options": {"abi": "gnu"}}, "compile_config", True),
        (Model, "speech", {"source": "other.tflite"}, "model", True),
        (Model, "speech", {"inputs": ["1xf32"]}, "model", True),
        (Toolchain, "kiln", {"version": "2"}, "toolchain", True),
        (Model, "speech", {"entry": "hear"}, "model", False),
        (ExecutionConfig, "single", {"flags": ["--threads=2"]}, "execution_config", False),
        (Device, "server", {"pinned_cores": [3]}, "device", False),
        (Device, "server", {"architecture": "arm"}, "device", False),
    ],
)
def test_an_edit_changes_the_fingerprints_of_just_the_runs_that_use_it(
    kind, name, fields, field, module_too
):
    catalog = catalog_of(small())
    was, now = prints(catalog), prints(edited(catalog, kind, name, **fields))
    users = {i for i, run in runs_of(catalog).items() if run[field] == name}
    assert was.keys() == now.keys()
    assert {i for i in was if was[i][1] != now[i][1]} == users != set()
    assert {i for i in was if was[i][0] != now[i][0]} == (users if module_too else set())


def test_what_no_command_uses_does_not_count():
    catalog = edited(catalog_of(small()), Model, "vision", checksum="ab" * 32)
    moved = edited(catalog, Model, "vision", source="elsewhere.onnx", tags=[], options={"a": "b"})
    moved = edited(moved, Device, "server", runner="other", timeout_minutes=5, options={"a": "b"})
    assert prints(moved) == prints(catalog)


def test_a_name_counts_only_for_the_runs_whose_command_has_it():
    catalog = edited(catalog_of(small()), ExecutionConfig, "single", flags=["--log=${model.name}"])
    was, now = prints(catalog), prints(edited(catalog, Model, "vision", name="sight"))
    changed = {run["name"] for i, run in runs_of(catalog).items() if was[i] != now[i]}
    assert changed == {"vision fast single @ server"}


def test_a_flag_counts_the_same_from_a_config_as_from_a_rule():
    catalog = catalog_of(small())
    moved = edited(catalog, ExecutionConfig, "single", flags=[])
    match = {"execution_configs": ["single"]}
    moved = added(moved, Rule, name="r", match=match, reason="Moved.", extra_flags=["--threads=1"])
    assert prints(moved) == prints(catalog)


@pytest.mark.parametrize("stage", ["compile", "run"])
def test_a_model_s_value_in_a_compile_flag_counts_for_just_the_runs_that_have_it(stage):
    stages = {"compile": ["cc"], "run": ["go"]} | {stage: ["tool", "${compile.flags}"]}
    catalog = edited(catalog_of(small()), Toolchain, "kiln", **stages)
    catalog = edited(catalog, CompileConfig, "shaders", flags=["--at=${model.entry}%"])
    changed = edited(catalog, Model, "speech", entry='h"ear')
    was, now = prints(catalog), prints(changed)
    ((run_id, run),) = (pair for pair in runs_of(changed).items() if was[pair[0]] != now[pair[0]])
    assert (run["compile_config"], run[stage]) == ("shaders", ["tool", '--at=h"ear%'])
    assert (was[run_id][0] != now[run_id][0]) == (stage == "compile")
    assert count_changes(matrix_of(catalog), matrix_of(changed)) == {"changed": 1}
    assert lookup.find(changed, run["module_id"]).record().items() <= run.items()
