import io

import orjson
import pytest
from django.core.management import call_command

from catalog import store
from tests.support.api import body_of
from tests.support.catalogs import small, stored


def as_file(document):
    return {"small.json": orjson.dumps(document)}


def test_an_upload_is_previewed_and_imported(api):
    preview = api.upload("catalog/?dry_run=true", as_file(small())).json()
    assert (preview["runs"]["added"], len(preview["examples"]["added"])) == (5, 5)
    assert not list(store.current())
    assert api.upload("catalog/", as_file(small())).json() == preview | {"written": True}
    assert api.get("history/").json()["results"][0]["note"] == "Imported small.json."


def test_only_prune_retires(api):
    stored(document := small())
    del document["devices"][1]
    assert not api.upload("catalog/", as_file(document)).json()["retired"]
    assert api.upload("catalog/?prune=true", as_file(document)).json()["runs"]["removed"] == 1


def test_only_force_overwrites_an_edit(api):
    stored(document := small())
    api.patch("models/vision/", {"entry": "theirs"})
    document["models"][0]["entry"] = "mine"
    assert api.upload("catalog/", as_file(document)).status_code == 409
    api.upload("catalog/?force=true", as_file(document))
    assert api.get("models/vision/").json()["entry"] == "mine"


def test_an_upload_reads_no_file_of_the_server(api, tmp_path):
    (own := tmp_path / "own.yaml").write_text("inputs: [{name: private}]")
    response = api.upload("catalog/", as_file({"include": [str(own)]}))
    assert (response.status_code, "only built-ins" in response.text) == (400, True)


def test_an_option_in_the_form_is_not_passed_over(api):
    response = api.upload("catalog/", as_file(small()), dry_run="true")
    assert (response.status_code, list(store.current())) == (400, [])


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"a.yaml": b""},
        {"a.yaml": b'inputs: [{name: "a\\0"}]'},
        {"a.json": b'{"inputs": [{"name": "\\ud800"}]}'},
        {"a.json": b'{"inputs": [{"name": "a", "\\ud800": 1}], "\\udfff": []}'},
        {"a.json": b'{"name": {"a": "\\ud800", "a": 1}}'},
        {"a.json": b'{"include": ["\\ud800"]}'},
    ],
)
def test_a_bad_upload_is_refused(api, files):
    assert api.upload("catalog/", files).status_code == 400


@pytest.mark.parametrize("file_format", ["yaml", "json"])
def test_the_export_is_that_of_the_command(api, file_format):
    stored(small())
    call_command("export_catalog", format=file_format, stdout=(printed := io.StringIO()))
    response = api.get("catalog/", {"format": file_format})
    assert body_of(response).decode() == printed.getvalue()
    poll = api.get("catalog/", {"format": file_format}, headers={"If-None-Match": response["ETag"]})
    assert poll.status_code == 304
