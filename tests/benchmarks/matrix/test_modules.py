"""Without a compile config a module's ID names no backend, yet the module has one definition."""

import json

import pytest

from benchmarks.exports import export
from benchmarks.exports.options import Options
from benchmarks.findings import findings
from benchmarks.matrix import Selection, matrix_of
from benchmarks.matrix.shards.splitting import Shard
from benchmarks.matrix.validity import check_matrix
from benchmarks.questions.resolving import resolve
from catalog.core.entries import Backend, ExecutionConfig, Toolchain
from catalog.core.problems import InvalidError
from tests.support.catalogs import catalog_of, edited, entry, runs_of, small


def uncompiled():
    """One model, run as it is on two backends of `kiln` and on one of `oven`."""
    document = small()
    document["toolchains"].append({"name": "oven", "version": "1", "run": ["bake"]})
    document["backends"].append({"toolchain": "oven", "name": "any"})
    document["execution_configs"] = [
        entry(f"on {name}", backends=[name]) for name in ("kiln/cpu", "kiln/gpu", "oven/any")
    ]
    block = {"models": ["speech"], "execution_configs": ["*"], "devices": ["*"]}
    document["suites"][0]["blocks"] = [block]
    return catalog_of(document)


def modules_in(matrix, format_name="json"):
    return json.loads(b"".join(export(matrix, format_name, Options(stage="compile"))))


def test_the_runs_of_every_backend_agree_on_their_module():
    runs = runs_of(uncompiled()).values()
    assert {run["backend"] for run in runs} == {"kiln/cpu", "kiln/gpu", "oven/any"}
    assert len({(run["module_id"], run["module_fingerprint"]) for run in runs}) == 1
    assert all(run["compile"] == [] for run in runs)


def test_the_module_is_listed_once_and_alike_whichever_runs_ask_for_it():
    catalog = uncompiled()
    matrix = matrix_of(catalog)
    (module,) = modules_in(matrix)
    assert (module["toolchain"], module["backend"], module["runs"]) == (None, None, 4)
    on_oven = matrix.select(Selection.of(catalog.find(Backend, "oven/any")))
    assert modules_in(on_oven) == [module | {"runs": 2}]
    assert modules_in(matrix, "iree-execution")["generation_configs"]["root_obj"] == [module["id"]]
    shards = [modules_in(Shard(number, 3, of_modules=True).of(matrix)) for number in (1, 2, 3)]
    assert sorted(shards, key=len) == [[], [], [module]]
    resolved = resolve(matrix, module["id"])
    assert all(resolved[name] == module[name] for name in module.keys() & resolved.keys())


def test_a_toolchain_s_version_counts_for_its_runs_and_not_for_the_shared_module():
    before, after = (
        runs_of(uncompiled()),
        runs_of(edited(uncompiled(), Toolchain, "oven", version="2")),
    )
    for run_id, run in after.items():
        assert run["module_fingerprint"] == before[run_id]["module_fingerprint"]
        assert (run["fingerprint"] != before[run_id]["fingerprint"]) == (run["toolchain"] == "oven")


def test_a_toolchain_that_imports_the_model_shares_it_only_among_its_own_backends():
    catalog = edited(uncompiled(), Toolchain, "kiln", **{"import": ["convert", "${model.entry}"]})
    with pytest.raises(InvalidError, match=r"'speech' would have two definitions.*kiln.*oven"):
        check_matrix(catalog)
    catalog = edited(catalog, ExecutionConfig, "on oven/any", retired=True)
    check_matrix(catalog)
    (module,) = modules_in(matrix_of(catalog))
    assert (module["toolchain"], module["import"]) == ("kiln", ["convert", "listen"])
    prints = {run["module_fingerprint"] for run in runs_of(catalog).values()}
    assert prints == {module["module_fingerprint"]}


def test_runs_that_read_a_module_that_nothing_compiles_are_a_finding():
    (found,) = (item for item in findings(uncompiled()) if item.code == "uncompiled-module")
    assert found.message.startswith("The suite 'all' has runs on kiln that read ${MODULE_DIR}")
