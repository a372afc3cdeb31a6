"""The starter's toolchains on the real tools, from catalog entries alone."""

import json
from pathlib import Path

import pytest

from benchmarks.reports.result import read_results

pytestmark = pytest.mark.toolchains

VERSIONS = {
    "iree-3": "3.14.0",
    "onnxruntime": "1.32.0",
    "openvino": "2026.5.1",
    "litert": "2.4.1",
    "executorch-xnnpack": "1.4.1",
}


@pytest.fixture(scope="module")
def lab(new_site):
    site = new_site()
    site.run("init")
    site.run("probe", "--save", "this-host")
    yield site
    site.close()


def measure(site, output: Path, *arguments):
    site.run("run_matrix", *arguments, "--output", output, check=False)
    return read_results(output.read_bytes().splitlines(), output.name)


def assert_measured(results, count):
    assert [(result.error, result.log) for result in results if result.status != "ok"] == []
    assert len(results) == count
    for result in results:
        latency = result.metrics["latency"]
        # Wide enough for any machine, and too narrow for a unit that is a thousand times off.
        assert latency.unit == "ms" and 0.01 < latency.value < 5000
        assert latency.count > 1


def test_probe_finds_each_toolchain_in_its_own_environment(lab):
    found = {
        each["name"]: each for each in json.loads(lab.run("probe", "--json").stdout)["toolchains"]
    }
    for name, version in VERSIONS.items():
        assert version in found[name]["version"] and found[name]["backends"]


@pytest.mark.parametrize("toolchain", VERSIONS)
def test_a_real_model_is_measured(lab, tmp_path, toolchain):
    filters = ("--suite", "toolchain-check", "--toolchain", toolchain)
    results = measure(lab, tmp_path / "results.jsonl", *filters)
    assert_measured(results, 1)
    assert VERSIONS[toolchain] in results[0].tool_versions[toolchain]


def test_the_quickstart_runs(lab, tmp_path):
    assert_measured(measure(lab, tmp_path / "results.jsonl", "--suite", "quickstart"), 6)


def test_iree_compiles_on_one_machine_and_runs_on_another(lab, tmp_path):
    runs, modules = tmp_path / "runs.jsonl", tmp_path / "modules"
    lab.run("export_matrix", "--suite", "toolchain-check", "--toolchain", "iree-3", "-o", runs)
    lab.run("run_matrix", runs, "--stage", "compile", "--modules", modules)
    elsewhere = ("--stage", "run", "--modules", modules, "--work-dir", tmp_path / "work")
    assert_measured(measure(lab, tmp_path / "results.jsonl", runs, *elsewhere), 1)
    assert not (tmp_path / "work/modules").exists()


@pytest.mark.parametrize("fault", ["--function=", "--function=nothing", "--input=1xf16"])
def test_iree_measuring_nothing_is_a_failure(lab, tmp_path, fault):
    filters = ("--suite", "toolchain-check", "--toolchain", "iree-3")
    run = json.loads(lab.run("export_matrix", *filters).stdout)
    flag = fault.partition("=")[0]
    run["run"] = [fault if argument.startswith(flag) else argument for argument in run["run"]]
    (tmp_path / "runs.jsonl").write_text(json.dumps(run))
    [result] = measure(lab, tmp_path / "results.jsonl", tmp_path / "runs.jsonl")
    assert (result.status, result.metrics) == ("failed", {})
    assert result.error.startswith(("run:", "report"))
