import json

import pytest

from benchmarks.questions.explaining import explain_named
from catalog.core.entries import Backend, Rule, Term
from tests.support.catalogs import added, runs_of
from tests.support.iree import starter


@pytest.fixture
def tables(shared):
    return json.loads((shared / "reference/fastdeploy/backends.json").read_text())


def test_each_spelling_is_found_and_prints_as_in_fastdeploy(tables):
    for name, row in tables["backends"].items():
        for spelling in filter(None, (name, row["constant"], row["printed_as"].lower())):
            backend = starter().find(Backend, f"fastdeploy/{spelling}")
            assert (backend.name, backend.printed_as) == (name, row["printed_as"])
        assert backend.options.get("benchmark_config_name") == row["benchmark_config_name"]
    for vocabulary in ("format", "device_kind"):
        for name, row in tables[f"{vocabulary}s"].items():
            term = starter().find(Term, row["printed_as"], (vocabulary,))
            assert (term.name, term.printed_as) == (name, row["printed_as"])


def test_the_preferences_give_fastdeploys_order_for_every_pair(tables):
    backends = [
        starter().find(Backend, f"fastdeploy/{name}") for name in sorted(tables["backends"])
    ]
    backends.sort(key=lambda backend: backend.preference)
    for format_name, reads in tables["formats"].items():
        for kind_name, runs in tables["device_kinds"].items():
            form = starter().find(Term, f"format/{format_name}").id
            kind = starter().find(Term, f"device_kind/{kind_name}").id
            usable = [b.name for b in backends if form in b.formats and kind in b.device_kinds]
            assert usable == [b for b in reads["backends_by_preference"] if b in runs["backends"]]


def test_runs_carry_the_benchmarks_config_file():
    runs = {r["name"]: r for r in runs_of(starter()).values() if r["toolchain"] == "fastdeploy"}
    assert len(runs) == 4 * (3 + 2 + 4) * 2
    run = runs["PPLCNet_x1_0_infer fastdeploy-openvino-fp32 fastdeploy-end2end @ fastdeploy-x86"]
    folder = "${MODULE_DIR}/PPLCNet_x1_0_infer"
    assert run["run"] == ["benchmark", "--model", folder, "--config_path", "config.txt"]
    settings = dict(line.split(": ") for line in run["run_files"]["config.txt"].splitlines())
    assert len(settings) == 14
    assert all(settings.values())
    expected = {"device": "cpu", "backend": "ov", "profile_mode": "end2end", "use_fp16": "false"}
    assert expected.items() <= settings.items()


def test_a_rule_takes_one_model_off_onnx_runtime_and_explain_names_the_other_backends():
    """PaddlePaddle/FastDeploy #1694."""
    model = "picodet_l_640_coco_lcnet_no_nms"
    match = {"models": [model], "backends": ["fastdeploy/Backend::ORT"]}
    catalog = added(starter(), Rule, name="no-ort", match=match, skip=True, reason="It fails.")
    before, after = runs_of(starter()), runs_of(catalog)
    pair = {i for i, r in before.items() if (r["model"], r["backend"]) == (model, "fastdeploy/ort")}
    assert len(pair) == 2 * 2
    assert after == {i: run for i, run in before.items() if i not in pair}
    for device, backends in (("x86", ["pdinfer", "openvino"]), ("gpu", ["pdinfer", "trt"])):
        found = explain_named(catalog, model, "fastdeploy-ort-fp32", f"fastdeploy-{device}")
        assert [(r["code"], r["rule"]) for r in found["reasons"]] == [("skipped", "no-ort")]
        assert found["alternatives"]["backends"] == [f"fastdeploy/{name}" for name in backends]
