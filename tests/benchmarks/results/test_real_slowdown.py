"""The whole loop as CI runs it: export, measure on the real tools, upload, compare."""

import json

import pytest
import requests

pytestmark = pytest.mark.toolchains

TOOLCHAINS = {"iree-3", "onnxruntime", "openvino", "litert", "executorch-xnnpack"}
PLAN = {"suite": "toolchain-check"}
SLOW_FLAGS = ["--iree-llvmcpu-target-cpu=host", "--iree-hal-benchmark-dispatch-repeat-count=16"]
"""A profiling flag left in: each kernel runs 16 times, which no processor or other load hides."""


def test_a_live_server_gets_every_toolchain_s_results_and_catches_a_slowdown(site):
    site.run("init")
    site.run("probe", "--save", "this-host")
    api, ci, editor = f"{site.serve().url}/api/v1", site.token("results"), site.token()

    def ask(method, route, token=ci, **options):
        reply = requests.request(method, f"{api}/{route}/", headers=token, timeout=120, **options)
        assert reply.ok, reply.text
        return reply

    def measure(commit, **filters):
        runs, results = ask("GET", "exports/jsonl", params=PLAN | filters).text, f"{commit}.jsonl"
        site.run("run_matrix", "-", "--output", results, input=runs)
        body = (site.folder / results).read_bytes()
        receipt = ask("POST", "results", params={"commit": commit}, data=body).json()
        assert (receipt["recorded"], receipt["failed"]) == (len(runs.splitlines()), 0)
        return [json.loads(line) for line in runs.splitlines()]

    assert {run["toolchain"] for run in measure("base")} == TOOLCHAINS
    stored = ask("GET", "results", params={"commit": "base"}).json()["results"]
    assert [result["metrics"]["latency"]["unit"] for result in stored] == ["ms"] * len(TOOLCHAINS)

    ask("PATCH", "compile-configs/iree-3-host-cpu", editor, json={"flags": SLOW_FLAGS})
    [slowed] = measure("head", toolchain="iree-3")

    done = site.run("compare", "base", "head", "--suite", "toolchain-check", "--json", check=False)
    report = json.loads(done.stdout)
    assert done.returncode == 3
    assert [(run["id"], run["redefined"]) for run in report["regressed"]] == [(slowed["id"], True)]
    assert report["counts"]["missing"] == len(TOOLCHAINS) - 1
    assert ask("GET", "compare", params=PLAN | {"base": "base", "head": "head"}).json() == report
