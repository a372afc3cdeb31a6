"""The questions about the matrix mean by a filter what an export does."""

import orjson
import pytest
from django.core.management import CommandError

from catalog.core.entries import CompileConfig, Device, Model, Suite
from tests.support.calls import call, call_json
from tests.support.catalogs import edit_stored, entry, generated, small, stored

pytestmark = pytest.mark.django_db

CELL = ("model", "compile_config", "device")
FILTERS = [
    {"shard": "2/3"},
    {"suite": "suite-1", "shard": "1/2"},
    {"since": "old"},
    {"since": "old", "shard": "2/2"},
    {"runner": "pool-1"},
    {"execution_config": "execution-00001", "backend": "kiln/cpu", "toolchain": "kiln"},
]


def options(filters):
    return [f"--{name.replace('_', '-')}={value}" for name, value in filters.items()]


def exported(*arguments):
    return orjson.loads(call("export_matrix", "--format=json", *arguments))


def ids(runs):
    return [run["id"] for run in runs]


@pytest.fixture
def history():
    stored(generated(3, 2, 2, 3, blocks=2))
    call("snapshot", "old")
    edit_stored(CompileConfig, "compile-00001", flags=["-O0"])
    edit_stored(Device, "device-00002", retired=True)
    stored({"version": 1, "models": [entry("later", format="onnx")]}, "later.json")


@pytest.mark.parametrize("filters", FILTERS, ids=str)
def test_explain_lists_a_cells_runs_in_the_export_of_the_same_filters(history, api, filters):
    runs = exported(*options(filters))
    for names in {tuple(run[name] for name in CELL) for run in exported()}:
        cell = dict(zip(CELL, names, strict=True))
        found = call_json("explain", *options(cell | filters))
        own = [run for run in runs if cell.items() <= run.items()]
        assert ids(found["runs"]) == ids(own)
        assert bool(found["reasons"]) != bool(own)
    assert api.get("explain/", cell | filters).json() == found


@pytest.mark.parametrize("filters", [*FILTERS, {"device": "device-00002"}], ids=str)
def test_coverage_has_the_pairs_of_the_selected_runs(history, api, filters):
    results = call_json("coverage", *options(filters))["results"]
    pairs = {(run["model"], run["compile_config"]) for run in exported(*options(filters))}
    assert {(item["model"], item["compile_config"]) for item in results} == pairs
    assert api.get("coverage/", filters).json()["results"] == results


@pytest.mark.parametrize("filters", FILTERS, ids=str)
def test_a_diff_reports_each_run_where_its_own_side_selects_it(history, api, filters):
    whole, found = call_json("diff", "old"), call_json("diff", "old", *options(filters))
    was, now = (ids(exported(*options(filters), "--snapshot", side)) for side in ("old", "live"))
    for verdict, side in {"added": now, "removed": was, "changed": now}.items():
        assert found[verdict] == [run_id for run_id in whole[verdict] if run_id in side]
    assert api.get("diff/", {"old": "old", "snapshot": "live", **filters}).json() == found


def test_resolve_looks_among_the_selected_runs(history, api):
    run = exported("--shard=2/3")[0]
    assert call_json("resolve", run["id"][:8], "--shard=2/3")["id"] == run["id"]
    assert api.get(f"runs/{run['id']}/", {"shard": "1/3"}).status_code == 404
    assert api.get(f"runs/{run['id']}/", {"suite": "nowhere"}).status_code == 400
    assert call_json("resolve", "later", "--device=device-00001")["runs"] == 4


def test_explain_says_which_filter_leaves_a_cell_out():
    stored(small())
    call("snapshot", "old")
    cell = options({"model": "speech", "compile_config": "shaders", "device": "phone"})
    assert call("explain", *cell, "--since=old").splitlines()[:2] == [
        "speech with shaders on phone is in the matrix, but the filters leave it out.",
        "  - None of its runs was added or redefined since then.",
    ]
    found = call_json("explain", *cell, "--backend=kiln/cpu")
    assert (found["state"], found["alternatives"]) == ("not_selected", {})


def test_runs_that_no_suite_holds_can_be_asked_about():
    stored(small())
    edit_stored(Suite, "all", retired=True)
    call("snapshot", "old")
    edit_stored(Model, "speech", entry="hear")
    wanted = ("--any-suite", "--model=speech", "--compile-config=shaders", "--device=phone")
    (run_id,) = ids(exported(*wanted))
    assert ids(call_json("explain", *wanted)["runs"]) == [run_id]
    assert call_json("diff", "old", *wanted)["changed"] == [run_id]
    assert call_json("diff", "old", *wanted, "--run", run_id[:8])["changed"] == [run_id]
    assert call_json("resolve", run_id, *wanted)["suites"] == ["on-demand"]
    assert [item["model"] for item in call_json("coverage", *wanted)["results"]] == ["speech"]
    with pytest.raises(CommandError, match="No run or module"):
        call("resolve", run_id)


def test_a_snapshot_can_freeze_a_file(tmp_path):
    (path := tmp_path / "small.json").write_bytes(orjson.dumps(small()))
    assert call_json("snapshot", "release", "--catalog", str(path))["revision"] == 0
    assert exported("--snapshot=release") == exported("--catalog", str(path)) != exported()
