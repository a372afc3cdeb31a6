import orjson
import pytest

from tests.support.api import body_of
from tests.support.catalogs import small, stored

NAME = "release/1.0 [β]"


@pytest.fixture
def snapshot(api):
    stored(small())
    return api.post("snapshots/", {"name": NAME, "note": "Shipped."})


def test_a_snapshot_is_taken_once_and_never_changed(api, snapshot):
    assert (snapshot.status_code, snapshot.json()["runs"]) == (201, 5)
    assert api.get(snapshot["Location"]).json() == snapshot.json()
    assert api.get("snapshots/").json()["results"] == [snapshot.json()]
    assert api.post("snapshots/", {"name": NAME.upper()}).status_code == 409
    assert api.delete(snapshot["Location"]).status_code == 405
    assert api.get("snapshots/other/").status_code == 404


def test_it_answers_the_same_after_edits(api, snapshot):
    cell = {"model": "asr", "compile_config": "shaders", "device": "phone"}
    queries = {"exports/jsonl/": {}, "matrix/": {}, "explain/": cell, "coverage/": {}, "check/": {}}
    before = {route: body_of(api.get(route, query)) for route, query in queries.items()}
    api.delete("models/speech/")
    for route, query in queries.items():
        assert body_of(api.get(route, query)) != before[route], route
        assert body_of(api.get(route, query | {"snapshot": NAME})) == before[route], route


def test_a_run_that_has_left_is_still_found(api, snapshot):
    (run,) = api.get("matrix/?device=phone").json()["results"]
    api.delete("devices/phone/")
    found = api.get(f"runs/{run['id'][:12]}/").json()
    assert (found["name"], found["snapshot"]) == (run["name"], NAME)
    assert api.get(f"runs/{run['id']}/", {"snapshot": NAME}).json()["name"] == run["name"]


def test_a_diff_and_since_agree(api, snapshot):
    api.patch("execution-configs/parallel/", {"flags": ["--threads=16"]})
    api.delete("devices/phone/")
    diff = api.get("diff/", {"old": NAME}).json()
    assert diff["counts"] == {"added": 0, "removed": 1, "changed": 2}
    assert diff["changed"] == [
        r["id"] for r in api.get("matrix/", {"since": NAME}).json()["results"]
    ]
    assert (
        len(api.get("diff/", {"old": "live", "new": NAME, "device": "phone"}).json()["added"]) == 1
    )
    assert "parallel" in api.get("diff/", {"old": NAME, "format": "markdown"}).text


@pytest.mark.parametrize(
    "address", ["diff/?old=", "matrix/?since=", "exports/json/?since=", "exports/json/?snapshot="]
)
def test_a_request_cannot_name_a_file_of_the_server(api, tmp_path, address):
    (path := tmp_path / "private.json").write_bytes(orjson.dumps(small()))
    assert "Unknown snapshot" in api.get(f"{address}{path}").json()["detail"]
