import hashlib

import pytest

from catalog.api import bodies
from catalog.core.keys import TRANSPARENT_KEY
from tests.support.catalogs import small, stored

ROUTE = "composite-ids/"
NAMES = ("model", "import_config", "compile_config", "execution_config", "device", "input")


def test_a_read_token_hashes_keys(read_api):
    response = read_api.post(f"/api/v1/{ROUTE}", {"keys": ["abc", TRANSPARENT_KEY, "xyz"]})
    assert response.json() == {"id": hashlib.sha256(b"0-abc:2-xyz").hexdigest()}


def test_components_give_the_ids_of_the_matrix(api, django_assert_num_queries):
    stored(small())
    runs = api.get("matrix/").json()["results"]
    body = [{name: run[name] for name in NAMES} for run in runs]
    with django_assert_num_queries(2):
        *named, hashed = api.post(ROUTE, [*body, {"keys": ["a"]}]).json()
    assert [(i["id"], i["module_id"]) for i in named] == [(r["id"], r["module_id"]) for r in runs]
    assert hashed == api.post(ROUTE, {"keys": ["a"]}).json()


def test_without_a_device_there_is_no_run(api):
    stored(small())
    assert api.post(ROUTE, {"model": "ASR", "compile_config": "fast"}).json()["id"] is None


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ({"keys": ["a:1-b"]}, "hash alike"),
        ({"keys": []}, "keys"),
        ({"keys": "abc"}, "array"),
        ({"keys": [1]}, "keys[0]"),
        ({"keys": ["a"], "model": "vision"}, "model"),
        ({"model": "vision", "devise": "phone"}, "devise"),
        ({"model": "vision", "device": ""}, "device"),
        ({"model": "vision", "axes": {"cache": "cold"}}, "cache"),
        ([{"model": "vision"}, {"model": "visoin"}], "[1]: Unknown model"),
        ([{"keys": ["a"]}] * 3, "limit is 2"),
        ({}, "model"),
        ("abc", "object"),
    ],
)
def test_a_bad_request_names_its_fault(api, monkeypatch, body, hint):
    monkeypatch.setattr(bodies, "MAX_BATCH", 2)
    stored(small())
    response = api.post(ROUTE, body)
    assert (response.status_code, hint in response.json()["detail"]) == (400, True)
