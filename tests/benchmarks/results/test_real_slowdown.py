"""The whole loop as CI runs it: export, measure on the real tools, upload, compare."""

import json

import pytest
import requests

pytestmark = pytest.mark.toolchains

TOOLCHAINS = ("iree-3", "onnxruntime", "openvino", "litert", "executorch-xnnpack")
PLAN = {"suite": "toolchain-check"}
SLOW_FLAGS = ["--iree-llvmcpu-target-cpu=host", "--iree-hal-benchmark-dispatch-repeat-count=8"]
"""A profiling flag left in: each kernel runs 8 times, which no processor or other load hides."""


def test_a_live_server_gets_every_toolchain_s_results_and_catches_a_slowdown(site):
    site.run("init")
    site.run("probe", "--save", "this-host")
    api, ci, editor = f"{site.serve().url}/api/v1", site.token("results"), site.token()

    def ask(method, route, token=ci, **options):
        reply = requests.request(method, f"{api}/{route}/", headers=token, timeout=120, **options)
        assert reply.ok, reply.text
        return reply

    def measure(commit, toolchain):
        runs = ask("GET", "exports/jsonl", params=PLAN | {"toolchain": toolchain}).text
        results = f"{commit}-{toolchain}.jsonl"
        site.run("run_matrix", "-", "--output", results, input=runs)
        body = (site.folder / results).read_bytes()
        receipt = ask("POST", "results", params={"commit": commit}, data=body).json()
        assert (receipt["recorded"], receipt["failed"]) == (1, 0)
        return json.loads(runs)

    for toolchain in TOOLCHAINS:
        assert measure("base", toolchain)["toolchain"] == toolchain
    stored = ask("GET", "results", params={"commit": "base"}).json()["results"]
    assert [result["metrics"]["latency"]["unit"] for result in stored] == ["ms"] * len(TOOLCHAINS)

    ask("PATCH", "compile-configs/iree-3-host-cpu", editor, json={"flags": SLOW_FLAGS})
    slowed = measure("head", "iree-3")

    done = site.run("compare", "base", "head", "--suite", "toolchain-check", "--json", check=False)
    report = json.loads(done.stdout)
    assert done.returncode == 3
    assert [(run["id"], run["redefined"]) for run in report["regressed"]] == [(slowed["id"], True)]
    assert report["counts"]["missing"] == len(TOOLCHAINS) - 1
    assert ask("GET", "compare", params=PLAN | {"base": "base", "head": "head"}).json() == report
