"""What every API view and page shares."""

import errno

import pytest
from django.db import OperationalError, connection
from rest_framework.exceptions import ValidationError

from benchgrid.models import Token
from catalog.core.problems import BenchgridError, ConflictError, NotFoundError, Problem
from tests.support.probes import Echo

pytestmark = pytest.mark.urls("tests.support.probes")
ECHO = "/api/echo/read/"


@pytest.fixture
def fail_with(monkeypatch):
    def patch(error):
        def get(self, request):
            raise error

        monkeypatch.setattr(Echo, "get", get)

    return patch


def test_lists_are_paged(read_api):
    page = read_api.get(ECHO, {"page": 2, "page_size": 3, "format": "csv"}).json()
    assert list(page) == ["count", "next", "previous", "results"]
    assert (page["count"], page["results"]) == (250, [3, 4, 5])
    assert read_api.get(page["next"]).json()["results"] == [6, 7, 8]


@pytest.mark.parametrize("size", ["0", "-1", "many", "9" * 5000])
def test_a_bad_page_size_is_refused(read_api, size):
    assert read_api.get(ECHO, {"page_size": size}).json()["problems"][0]["field"] == "page_size"


def test_any_accept_header_gets_an_answer(read_api):
    assert read_api.get(ECHO, HTTP_ACCEPT="text/csv").status_code == 200


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"[" * 64 + b"]" * 64, 200),
        (b'\xef\xbb\xbf{"a": 1}', 200),
        (b"[" * 65 + b"]" * 65, 400),
        (b"[" * 100_000 + b"]" * 100_000, 400),
        (b'"\\ud800"', 400),
        (b'"\xff"', 400),
        (b"NaN", 400),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_json_is_read_within_limits(read_api, body, status):
    assert read_api.post(ECHO, body, content_type="application/json").status_code == status


def test_an_upload_over_the_limit_is_refused(read_api, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
    response = read_api.post(ECHO, ["x" * 2**20])
    assert (response.status_code, "1 MB" in response.text) == (413, True)


@pytest.mark.parametrize("path", ["/api/v1/models/a%00/", "/admin/auth/user/?q=%00"])
def test_nul_in_an_address_is_refused(admin_client, path):
    assert admin_client.get(path).status_code == 400


@pytest.mark.parametrize("path", [ECHO, "/fails/"])
@pytest.mark.parametrize(
    ("error", "status", "text"),
    [
        (BenchgridError("Not so."), 400, "Not so."),
        (NotFoundError("No such model."), 404, "No such model."),
        (ConflictError([Problem("Edited since.")]), 409, "Edited since."),
        (OperationalError("no route to db.internal"), 503, "database is unavailable"),
        (OSError(errno.ENOSPC, "No space left"), 503, "disk is full"),
    ],
)
def test_failures_are_explained(read_api, fail_with, path, error, status, text):
    fail_with(error)
    response = read_api.get(path)
    assert (response.status_code, text in response.text) == (status, True)
    assert "db.internal" not in response.text


def test_a_failure_page_keeps_text_as_text(client, fail_with):
    fail_with(BenchgridError("<script>"))
    assert "&lt;script&gt;" in client.get("/fails/").text


def test_problems_name_their_fields(read_api, fail_with):
    fail_with(ValidationError({"inputs": [{}, {"shape": ["Required."]}]}))
    assert read_api.get(ECHO).json() == {
        "detail": "inputs[1].shape: Required.",
        "problems": [{"place": "", "field": "inputs[1].shape", "message": "Required."}],
    }


def test_a_bug_shows_no_detail(read_api, fail_with):
    fail_with(KeyError("private"))
    read_api.raise_request_exception = False
    response = read_api.get(ECHO)
    assert (response.status_code, "private" in response.json()["detail"]) == (500, False)


@pytest.mark.django_db(transaction=True)
def test_a_full_database_is_a_503_until_there_is_room(read_api, monkeypatch):
    if connection.vendor == "sqlite":
        fill = "PRAGMA max_page_count = 1"
    else:
        fill = "DO $$ BEGIN RAISE disk_full; END $$"

    def get(self, request):
        connection.cursor().execute(fill)
        Token.objects.update(name="x" * 50_000_000)

    with monkeypatch.context() as patch:
        patch.setattr(Echo, "get", get)
        response = read_api.get(ECHO)
    connection.close()
    assert (response.status_code, "disk is full" in response.text) == (503, True)
    assert read_api.get(ECHO).status_code == 200


@pytest.mark.urls("benchgrid.urls")
def test_the_schema_is_json_and_describes_errors(read_api):
    schema = read_api.get("/api/v1/schema/").json()
    assert schema["openapi"].startswith("3.")
    assert "Error" in schema["components"]["schemas"]


@pytest.mark.parametrize("path", ["/admin/login/", "/api/v1/docs/", "/nowhere"])
def test_every_reply_forbids_inline_script(client, db, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
