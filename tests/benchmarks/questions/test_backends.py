import json

import pytest
from django.core.management import call_command

from benchmarks.questions.backends import select_backend
from catalog.core.entries import Device
from tests.support.catalogs import added, catalog_of, stored

FASTDEPLOY = {"include": ["builtin:fastdeploy"]}


@pytest.fixture(scope="module")
def catalog():
    return catalog_of(FASTDEPLOY)


def test_all_70_pairs_come_in_fastdeploy_s_own_order(catalog, shared):
    tables = json.loads((shared / "reference/fastdeploy/backends.json").read_text())
    pairs = [(f, k) for f in tables["formats"].values() for k in tables["device_kinds"].values()]
    assert len(pairs) == 70
    for model_format, kind in pairs:
        expected = [
            name for name in model_format["backends_by_preference"] if name in kind["backends"]
        ]
        choice = select_backend(
            catalog, "fastdeploy", model_format["printed_as"], device_kind=kind["printed_as"]
        )
        assert choice["backends"] == expected
        assert choice["printed_as"] == [tables["backends"][name]["printed_as"] for name in expected]


def test_none_fitting_differs_from_none_being_available(catalog):
    backends = ["fastdeploy/openvino", "fastdeploy/poros"]
    catalog = added(catalog, Device, name="box", kind="gpu", backends=backends)
    choices = {
        name: select_backend(catalog, "fastdeploy", name, device="box")
        for name in ("rknn", "onnx", "torchscript")
    }
    assert choices["torchscript"]["backends"] == ["poros"]
    assert choices["rknn"]["code"] == "none_fits"
    assert (choices["onnx"]["code"], choices["onnx"]["unavailable"]) == (
        "not_available",
        ["ort", "trt"],
    )


def test_no_usable_backend_is_an_answer(db, capsys):
    stored(FASTDEPLOY)
    call_command(
        "select_backend", "--toolchain=fastdeploy", "--format=RKNN", "--device-kind=cpu", "--json"
    )
    output = capsys.readouterr()
    assert json.loads(output.out) == []
    assert "ModelFormat::RKNN on Device::CPU" in output.err
