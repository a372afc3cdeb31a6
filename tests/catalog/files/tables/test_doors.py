import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management.base import CommandError

from catalog import store
from catalog.core.entries import Backend, Device, Model, OpCapability
from tests.support.calls import call, call_json
from tests.support.catalogs import edit_stored, key, small, stored
from tests.support.sheets import workbook


@pytest.fixture(autouse=True)
def _small(db):
    stored(small())


@pytest.mark.parametrize("name", ["models.csv", "models.xlsx", "everything.xlsx"])
def test_an_export_reads_back_after_an_edit_but_never_undoes_one(tmp_path, name):
    edit_stored(Model, "vision", entry="edited")
    call("export_catalog", "--output", tmp_path / name)
    before = store.current()
    call("import_catalog", tmp_path / name, "--prune")
    assert store.current().differences(before) == []

    edit_stored(Model, "vision", entry="later")
    with pytest.raises(CommandError, match="row 3, column I: model 'vision': entry: was edited"):
        call("import_catalog", tmp_path / name)


def test_columns_that_a_sheet_lacks_keep_their_values(tmp_path):
    (path := tmp_path / "x.txt").write_text(f"key\ttags\tentry\n{key('speech')}\taudio\t\n")
    call("import_catalog", "--kind", "models", path)
    model = store.current().find(Model, "speech")
    assert (model.tags, model.entry, model.source) == (("audio",), "", "speech.tflite")


def test_a_table_prunes_only_its_own_kind(tmp_path):
    (path := tmp_path / "small.csv").write_text("name\nserver\n")
    report = call_json("import_catalog", "--kind", "devices", path, "--prune")
    assert [item["name"] for item in report["retired"]] == ["phone"]


def test_an_error_of_the_catalog_names_row_and_column(tmp_path):
    (path := tmp_path / "devices.csv").write_text("Name,Device Kind\nfine,cpu\n\nodd,tpu\n")
    with pytest.raises(CommandError, match="row 4, column B: device 'odd': kind: Unknown device"):
        call("import_catalog", path)
    assert len(store.current().all(Device)) == 2


def test_import_ops_reads_a_table(tmp_path):
    path = tmp_path / "vulkan.xlsx"
    path.write_bytes(workbook(Sheet1=[["Op", "Dynamic shape"], ["Add", "x"], ["Conv"]]))
    call("import_ops", path, "--backend", "kiln/gpu", "--op-version", "2")
    catalog = store.current()
    assert [(op.name, op.dynamic_shape) for op in catalog.all(OpCapability)] == [
        ("Add", True),
        ("Conv", False),
    ]
    assert catalog.find(Backend, "kiln/gpu").op_version == "2"


def test_the_api_has_the_commands_bytes_and_imports_them(write_api):
    reply = write_api.get("/api/v1/catalog/", {"kind": "devices"})
    assert reply.content.decode() == call("export_catalog", "--kind", "devices")
    file = SimpleUploadedFile("upload", reply.content.replace(b"linux", b"linux-2"))
    reply = write_api.post("/api/v1/catalog/?kind=devices", {"file": file}, format="multipart")
    assert reply.status_code == 200, reply.content
    assert store.current().find(Device, "server").runner == "linux-2"
    assert write_api.get("/api/v1/catalog/", {"format": "csv"}).status_code == 400
