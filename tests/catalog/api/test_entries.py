import threading

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.api import bodies
from tests.support.catalogs import key, small, stored


@pytest.fixture(autouse=True)
def _catalog(api):
    stored(small())


def names(api, route, **query):
    return [item["name"] for item in api.get(route, query).json()["results"]]


def test_an_entry_is_found_by_id_key_name_or_alias(api):
    variant = key("speech") + "-batch-16"
    created = api.post("models/", {"name": "wide", "key": variant, "format": "ONNX"}).json()
    assert (created["format"], created["origin"]) == ("onnx", "")
    for text in (created["id"], variant, "WIDE"):
        assert api.get(f"models/{text}/").json() == created
    assert api.get("models/asr/").json()["origin"] == "small"
    assert api.get("backends/kiln/gpu/").json()["formats"] == ["tflite"]


def test_a_key_never_changes(api):
    problem = api.patch("models/vision/", {"key": key("other")}).json()["problems"][0]
    assert problem["field"] == "key"


def test_a_reserved_entry_needs_only_a_name(api):
    assert api.post("devices/", {"name": "later", "reserved": True}).json()["kind"] is None
    assert names(api, "devices/", reserved="true") == ["later"]


def test_lists_are_filtered(api):
    assert names(api, "models/", tag="LARGE") == ["vision"]
    assert names(api, "models/", search="ASR") == ["speech"]
    assert names(api, "models/", format=["onnx", "tflite"]) == ["speech", "vision"]
    assert names(api, "terms/", vocabulary="Device Kind") == ["cpu", "gpu"]
    assert names(api, "compile-configs/", backend="kiln/gpu") == ["shaders"]
    ops = [{"op": "Add", "backend": "kiln/cpu", "version": version} for version in ("1.1", "1.10")]
    api.post("op-capabilities/", ops)
    found = api.get("op-capabilities/", {"backend": "kiln/cpu", "version": "1.10"}).json()
    assert [op["version"] for op in found["results"]] == ["1.10"]
    assert api.get("op-capabilities/kiln/cpu/1.1/Add/").json()["version"] == "1.1"


@pytest.mark.parametrize(
    ("address", "hint"),
    [
        ("models/?format=onx", "onnx"),
        ("terms/?vocabulary=formats", "'format'"),
        ("models/?serach=x", "'search'"),
        ("models/?retired=maybe", "any"),
        ("models/?page=0", "page"),
        ("models/?search=a&search=b", "only once"),
    ],
)
def test_a_bad_filter_is_an_error_and_not_an_empty_list(api, address, hint):
    response = api.get(address)
    assert (response.status_code, hint in response.json()["detail"]) == (400, True)


@pytest.mark.parametrize("query", ["dry_run", "dry_run=ture", "dryrun=true"])
def test_a_misspelt_dry_run_does_not_write(api, query):
    assert api.delete(f"models/vision/?{query}").status_code == 400
    assert api.get("models/vision/").json()["retired"] is False


def test_a_preview_names_the_runs(api):
    preview = api.patch("execution-configs/parallel/?dry_run=true", {"flags": ["-j9"]}).json()
    assert preview["runs"] == {"added": 0, "removed": 0, "redefined": 2}
    assert preview["changed"][0]["fields"] == {"flags": {"from": ["--threads=8"], "to": ["-j9"]}}
    runs = api.get("matrix/", {"execution_config": "parallel"}).json()["results"]
    assert preview["examples"]["redefined"] == [{"id": r["id"], "name": r["name"]} for r in runs]
    assert api.delete("devices/phone/?dry_run=true").json()["runs"]["removed"] == 1


def test_the_etag_of_an_axis_covers_its_values(api):
    axis = {"name": "cache", "position": 4, "default": "warm", "values": [{"name": "cold"}]}
    read = api.post("axes/", axis)
    api.patch("axis-values/cache/cold/", {"flags": ["--drop"]})
    assert (
        api.put("axes/cache/", read.json(), headers={"If-Match": read["ETag"]}).status_code == 412
    )


def test_an_etag_that_a_proxy_weakened_still_matches(api):
    headers = {"If-Match": f'"other", W/{api.get("models/asr/")["ETag"]}'}
    assert api.patch("models/asr/", {"entry": "hear"}, headers=headers).status_code == 200


def test_a_batch_has_a_limit(api, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_BATCH", 2)
    assert "limit is 2" in api.post("inputs/", [{"name": n} for n in "abc"]).json()["detail"]


def test_a_bulk_write_takes_no_more_queries_than_a_single_one(api):
    api.post("inputs/", {"name": "first"})
    counts = []
    for size in (1, 40):
        with CaptureQueriesContext(connection) as queries:
            api.post("inputs/", [{"name": f"{size}-{n}"} for n in range(size)])
        counts.append(len(queries))
    assert counts[1] <= counts[0]


@pytest.mark.django_db(transaction=True)
def test_clients_that_edit_at_once_lose_nothing(api):
    def add_tags(client_number):
        client = type(api)(**api.defaults)
        for tag in (f"{client_number}-{n}" for n in range(5)):
            status = 412
            while status == 412:
                read = client.get("models/speech/")
                edit = {"tags": [*read.json()["tags"], tag]}
                headers = {"If-Match": read["ETag"]}
                status = client.patch("models/speech/", edit, headers=headers).status_code
        connection.close()

    threads = [threading.Thread(target=add_tags, args=(n,)) for n in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(api.get("models/speech/").json()["tags"]) == 20
