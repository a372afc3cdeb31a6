from django.core.files.uploadedfile import SimpleUploadedFile

from catalog import store
from catalog.core.documents import Draft
from catalog.core.entries import Device
from catalog.files.source import Source
from catalog.importing import read_files
from catalog.models import Revision
from tests.support.catalogs import TESTER, edit_stored, runs_of

RACK = "devices:\n  - {name: Bâti, kind: cpu, os: linux}\n"


def upload(visit, text, **options):
    file = SimpleUploadedFile("rack.yaml", text.encode("windows-1252"))
    return visit("import/").press("Preview the import", {"file": file, **options})


def test_a_file_is_imported_after_its_preview(visit):
    preview = upload(visit, RACK)
    assert "4 runs added" in preview.text
    assert Revision.objects.count() == 1
    assert "Imported rack.yaml." in preview.press("Confirm and save").text
    assert store.current().find(Device, "bâti").origin == "rack"


def test_a_bad_file_lists_its_errors_with_their_places(visit):
    problems = upload(visit, RACK + "  - {name: a, kind: tpu}\n  - {kind: cpu}\n").texts(
        ".error li"
    )
    assert [problem.split(": ")[0] for problem in problems] == ["rack.yaml:3", "rack.yaml:4"]


def test_an_edit_made_elsewhere_is_overwritten_only_by_force(visit):
    upload(visit, RACK).press("Confirm and save")
    edit_stored(Device, "Bâti", aliases=["mine"])
    assert "was edited elsewhere" in upload(visit, RACK).text
    upload(visit, RACK, force="on").press("Confirm and save")
    assert store.current().find(Device, "Bâti").aliases == ()


def test_an_export_is_previewed_as_changing_nothing(visit, client_with_role):
    store.save([Draft(Device, {"name": "by hand", "kind": "cpu"})], TESTER)
    export = client_with_role("viewers").get("/admin/catalog/export/?format=csv&kind=devices")
    file = SimpleUploadedFile("devices.csv", export.content)
    preview = visit("import/").press("Preview the import", {"file": file})
    assert "No entry would change. The file would also manage 1 entry" in preview.text


def test_no_file_is_a_message(visit):
    assert "Choose a file" in visit("import/").press("Preview the import").text


def test_the_export_reads_back_as_the_same_matrix(visit, client_with_role):
    client = client_with_role("viewers")
    for name in ("yaml", "json"):
        reply = client.get("/admin/catalog/export/", {"format": name})
        assert reply["Content-Disposition"] == f'attachment; filename="catalog.{name}"'
        catalog = read_files([Source(f"catalog.{name}", reply.content)])
        assert runs_of(catalog) == runs_of(store.current())
    assert client.get("/admin/catalog/export/", {"format": "toml"}).status_code == 400


def test_a_catalog_file_is_imported_whichever_list_one_came_from(visit):
    assert "4 runs added" in upload(visit, RACK, kind="models").text
