"""From an uploaded model and op table to their coverage."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.catalogs import small, stored


@pytest.fixture(autouse=True)
def _catalog(api):
    stored(small())


@pytest.fixture
def model():
    onnx = pytest.importorskip("onnx")
    make = onnx.helper
    x, z = (make.make_tensor_value_info(n, onnx.TensorProto.FLOAT, ["batch", 3]) for n in "xz")
    nodes = [make.make_node("Relu", ["x"], ["y"]), make.make_node("Erf", ["y"], ["z"])]
    return make.make_model(make.make_graph(nodes, "tiny", [x], [z])).SerializeToString()


def import_table(api, version, *ops, query=""):
    rows = "".join(f"- {{op: {op}, dynamic_shape: true}}\n" for op in ops).encode()
    address = f"import-ops/?backend=kiln/cpu&op_version={version}{query}"
    return api.upload(address, {"ops.yaml": rows}).json()


def test_a_model_is_inspected_and_saved_only_if_asked(api, model):
    found = api.upload("inspect-model/", {"tiny.onnx": model}).json()
    assert (found["ops"], found["inputs"][0]["shape"]) == ({"Erf": 1, "Relu": 1}, ["batch", 3])
    preview = api.upload("inspect-model/?save=vision&dry_run=true", {"tiny.onnx": model}).json()
    assert preview["saved"]["changed"][0]["name"] == "vision"
    assert api.get("models/vision/").json()["ops"] == []


@pytest.mark.parametrize(("query", "status"), [("", 200), ("?save=vision", 403)])
def test_a_read_token_inspects_but_does_not_save(read_api, model, query, status):
    form = {"file": SimpleUploadedFile("tiny.onnx", model)}
    response = read_api.post(f"/api/v1/inspect-model/{query}", form, format="multipart")
    assert response.status_code == status


def test_a_model_that_is_spooled_to_disk_reads_the_same(api, model, settings):
    in_memory = api.upload("inspect-model/", {"tiny.onnx": model}).json()
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 1
    assert api.upload("inspect-model/", {"tiny.onnx": model}).json() == in_memory


def test_a_foreign_file_is_refused_by_name(api):
    assert "notes.txt is not" in api.upload("inspect-model/", {"notes.txt": b"hi"}).json()["detail"]


def test_coverage_follows_the_table(api, model):
    api.upload("inspect-model/?save=vision", {"tiny.onnx": model})
    assert not import_table(api, "1", "Relu", query="&dry_run=true")["written"]
    assert api.get("coverage/?model=vision").json()["results"][0]["state"] == "unknown"
    import_table(api, "1", "Relu")
    import_table(api, "2", "Relu", "Erf")

    report = api.get("coverage/?compile_config=fast").json()
    assert [(cell["model"], cell["share"]) for cell in report["results"]] == [
        ("speech", None),
        ("vision", 0.5),
    ]
    assert [(op["op"], op["completes"]) for op in report["missing_ops"]] == [("Erf", 1)]
    assert api.get("coverage/?model=vision&op_version=2").json()["results"][0]["state"] == "full"
    comparison = api.get("compare-ops/?backend=kiln/cpu&old=1&new=2").json()
    assert (comparison["added"], comparison["gain"][0]["model"]) == (["Erf"], "vision")
