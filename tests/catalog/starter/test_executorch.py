import json
from collections import Counter

import msgspec
import pytest

from benchmarks.coverage import coverage
from benchmarks.runner.records import Run
from benchmarks.runner.runner import Runner, Setup
from catalog.core.entries import Backend, CompileConfig, Model, OpCapability
from tests.support.catalogs import edited, runs_of
from tests.support.iree import starter


@pytest.fixture
def reference(shared):
    return lambda name: json.loads((shared / f"reference/executorch/{name}.json").read_text())


def test_each_model_is_found_by_name_or_constant_and_has_its_loader(reference):
    models = reference("models")["models"]
    for name, facts in models.items():
        model = starter().find(Model, facts.pop("constant"))
        assert (model.name, model.loader) == (name, facts)
    assert sum("executorch" in model.tags for model in starter().active(Model)) == len(models)


def test_each_backend_has_a_compile_config_of_its_name(reference):
    constants = {name: item["constant"] for name, item in reference("models")["backends"].items()}
    for name, constant in (constants | {"portable": "Portable", "vulkan": "Vulkan"}).items():
        backend = starter().find(Backend, f"executorch/{constant}")
        assert (backend.name, backend.id) == (name, starter().find(CompileConfig, name).backend)


def test_the_suites_give_exactly_the_jobs_of_executorchs_ci(reference):
    runs = runs_of(starter()).values()
    for suite, jobs in reference("ci-matrix").items():
        found = [
            (run["model"], run["compile_config"], run["runner"], run["timeout_minutes"])
            for run in runs
            if suite in run["suites"]
        ]
        assert sorted(found) == sorted(tuple(job.values()) for job in jobs)


def test_a_job_calls_executorchs_script_in_the_checkout(tmp_path, monkeypatch):
    command = [".ci/scripts/test_model.sh", "mv3", "cmake", "portable"]
    job = next(run for run in runs_of(starter()).values() if run["run"] == command)
    script = tmp_path / command[0]
    script.parent.mkdir(parents=True)
    script.write_text('#!/bin/sh\necho "$@" > called\n')
    script.chmod(0o755)
    monkeypatch.chdir(tmp_path)
    result = Runner(Setup(tmp_path / "work")).measure(msgspec.convert(job, Run))
    assert (result.status, (tmp_path / "called").read_text()) == ("ok", "mv3 cmake portable\n")


def test_the_vulkan_table_is_that_of_2024(reference):
    vulkan = starter().find(Backend, "executorch/vulkan")
    rows = {
        (row.name, row.category, row.texture, row.buffer, row.dynamic_shape)
        for row in starter().active(OpCapability)
        if row.scope == (vulkan.id, vulkan.op_version)
    }
    assert vulkan.op_version == "2024"
    assert rows == {tuple(row.values()) for row in reference("vulkan-ops-2024")}


def test_every_model_has_ops():
    models = [model for model in starter().active(Model) if "executorch" in model.tags]
    assert [model.name for model in models if not model.ops] == []


@pytest.mark.parametrize("name", ["add_mul", "linear", "conv1d", "sdpa"])
def test_op_lists_are_those_of_real_edge_graphs(reference, name):
    counts = Counter()
    for use in starter().find(Model, name).ops:
        counts[use.op] += use.count
    assert counts == reference("vulkan-partitioner-1.4.1")[name]["edge_ops"]


@pytest.mark.parametrize(
    ("op", "dynamic", "cause"),
    [
        ("aten.rand.default", False, "not_in_table"),
        ("aten.add.Tensor", True, None),
        ("aten._softmax.default", False, None),
        ("aten._softmax.default", True, "dynamic_shape"),
        ("aten.mul.Scalar", False, "not_in_table"),
    ],
)
@pytest.mark.parametrize("dialect", ["edge", "core-aten", ""])
def test_a_missing_vulkan_op_is_known_before_run_time(op, dynamic, cause, dialect):
    """pytorch/executorch #4462."""
    ops = [{"op": op, "dynamic": dynamic}]
    catalog = edited(starter(), Model, "mul", ops=ops, op_dialect=dialect)
    [cell] = coverage(catalog, {"model": ["mul"], "compile_config": ["vulkan"]})["results"]
    assert [gap["cause"] for gap in cell["unsupported"]] == ([cause] if cause else [])
    assert (cell["share"], cell["fallback"]) == (0 if cause else 1, True)
