"""One set of tests, run over every resource."""

import pytest

from catalog import store
from catalog.api.routes import KIND_OF_ROUTE
from catalog.core.entries import KeyedEntry
from catalog.core.keys import TRANSPARENT_KEY
from tests.support.api import at
from tests.support.catalogs import small, stored

NEW = {
    "terms": {"vocabulary": "layout"},
    "toolchains": {"run": {"commands": [["a"], ["b"]], "env": {"A": "1"}}, "compile": ["cc"]},
    "backends": {"toolchain": "kiln", "formats": ["onnx"]},
    "op-capabilities": {"backend": "kiln/cpu", "version": "1.10", "buffer": True},
    "models": {"format": "onnx", "ops": {"Conv": 3}, "options": {"farm": {"pool": ["a"]}}},
    "import-configs": {"format": "tflite"},
    "compile-configs": {"backend": "kiln/gpu", "flags": ["-O2"]},
    "execution-configs": {"backends": ["kiln/cpu"]},
    "inputs": {"source": "zeros.npy"},
    "devices": {"kind": "cpu", "runner": ["a", "b"], "pinned_cores": [0, 1]},
    "axes": {"position": 5, "default": "low", "values": [{"name": "high"}]},
    "axis-values": {"axis": "cache"},
    "suites": {"blocks": [{"models": ["asr"], "devices": ["*"], "axes": {"cache": ["warm"]}}]},
    "rules": {"reason": "Slow.", "match": {"models": ["tag:large"]}, "threshold_percent": 2.5},
    "durations": {"models": {"vision": 1.5}},
}
ODD_VALUES = [
    *(None, "", " ", "*", "tag:", "${", "${model.nope}", "\uffff", TRANSPARENT_KEY),
    *(True, -1, 1e308, 2**63, [], [None], [""], [[]], [{}], {"": ""}, {"a": {"b": [None]}}),
]


class Resource:
    def __init__(self, api, route):
        self.api, self.route, self.list = api, route, at(route)
        self.name_field = "op" if route == "op-capabilities" else "name"

    def document(self, name="new", **fields):
        return {self.name_field: name, **NEW[self.route], **fields}

    def several(self, count):
        fields = [{"position": 10 + n} if self.route == "axes" else {} for n in range(count)]
        return [self.document(f"bulk-{n:02}", **fields[n]) for n in range(count)]

    def create(self, name="new", **fields):
        response = self.api.post(self.list, self.document(name, **fields))
        assert response.status_code == 201, response.text
        return response

    def names(self, **query):
        return [item[self.name_field] for item in self.api.get(self.list, query).json()["results"]]


@pytest.fixture(params=KIND_OF_ROUTE)
def resource(request, api):
    stored(small() | {"axes": [{"name": "cache", "position": 4, "default": "warm"}]})
    return Resource(api, request.param)


def test_what_is_read_can_be_put_back_and_changes_nothing(api, resource):
    created = resource.create()
    before = store.current()
    read = api.get(created["Location"])
    assert (read.json(), read["ETag"]) == (created.json(), created["ETag"])
    for entry in api.get(resource.list).json()["results"]:
        assert api.put(at(resource.route, entry["id"]), entry).json() == entry
    assert not store.current().differences(before)


def test_any_name_finds_its_entry(api, resource):
    address = resource.create()["Location"]
    for name in ["a/b+c [x86] v1.2", "模型/Ünï", "x/history", "schema/", "/x", "50% ?#", "a\nb"]:
        assert api.patch(address, {resource.name_field: name}).status_code == 200
        assert api.get(at(resource.route, name.upper())).json()[resource.name_field] == name
        assert api.get(at("history", resource.route, name)).status_code == 200


def test_patch_keeps_what_put_resets(api, resource):
    address = resource.create(tags=["kept"])["Location"]
    assert api.patch(address, {"description": "Why."}).json()["tags"] == ["kept"]
    replaced = api.put(address, resource.document()).json()
    assert (replaced["tags"], replaced["description"]) == ([], "")


def test_delete_retires(api, resource):
    address = resource.create()["Location"]
    assert api.delete(address).status_code == 204
    assert api.get(address).json()["retired"] is True
    assert "new" not in resource.names()
    assert resource.names(retired="true") == ["new"]
    assert "new" in resource.names(retired="any")
    api.patch(address, {"retired": False})
    assert "new" in resource.names()


def test_a_stale_write_is_refused(api, resource):
    created = resource.create()
    address, stale = created["Location"], {"If-Match": created["ETag"]}
    assert api.get(address, headers={"If-None-Match": created["ETag"]}).status_code == 304
    assert api.patch(address, {"tags": ["first"]}, headers=stale).status_code == 200
    assert api.patch(address, {"tags": ["second"]}, headers=stale).status_code == 412
    assert api.put(address, resource.document(), headers=stale).status_code == 412
    assert api.delete(address, headers=stale).status_code == 412
    assert api.get(address).json()["tags"] == ["first"]


def test_a_dry_run_writes_nothing(api, resource):
    address, before = resource.create()["Location"], store.current()
    previews = {
        "created": api.post(f"{resource.list}?dry_run=true", resource.several(1)),
        "changed": api.put(f"{address}?dry_run=true", resource.document(tags=["x"])),
        "retired": api.delete(f"{address}?dry_run=1"),
    }
    for action, preview in previews.items():
        assert (preview.json()["written"], bool(preview.json()[action])) == (False, True)
    assert not store.current().differences(before)


def test_a_list_is_created_whole_or_not_at_all(api, resource):
    refused = api.post(resource.list, [*resource.several(2), resource.document(colour="red")])
    (problem,) = refused.json()["problems"]
    assert (problem["place"][:3], problem["field"]) == ("[2]", "colour")
    assert not resource.names(search="bulk")
    created = api.post(resource.list, resource.several(3)).json()
    assert [item[resource.name_field] for item in created] == resource.names(search="BULK")


def test_a_taken_name_is_refused(api, resource):
    resource.create()
    response = api.post(resource.list, resource.document("NEW"))
    assert (response.status_code, "new" in response.json()["detail"].lower()) == (400, True)


def test_text_that_no_database_should_hold_is_refused(api, resource):
    for fields in ({"description": "a\0b"}, {"options": {"a\0": "b"}}, {"aliases": ["x" * 256]}):
        assert api.post(resource.list, resource.document(**fields)).status_code == 400
    body = b'{"name": "\\ud800"}'
    assert api.post(resource.list, body, content_type="application/json").status_code == 400
    for body in ([None], "text", 1, [[]]):
        assert api.post(resource.list, body).status_code == 400


def test_no_value_of_any_field_breaks_the_catalog(write_api, resource):
    """Unlike a generated request, each of these is valid but for one field."""
    created = resource.create()
    shared = () if resource.route == "inputs" else KeyedEntry.__struct_fields__
    for field in created.json().keys() - shared:
        for value in ODD_VALUES:
            response = write_api.patch(f"{created['Location']}?dry_run=true", {field: value})
            assert response.status_code in (200, 400), (field, value)


def test_an_unknown_name_suggests_the_near_one(api, resource):
    resource.create("a-long-name-for-an-entry")
    response = api.get(at(resource.route, "a-long-name-for-an-entri"))
    assert (response.status_code, "for-an-entry" in response.text) == (404, True)


def test_reading_takes_two_queries_at_any_size(api, resource, django_assert_num_queries):
    api.post(resource.list, resource.several(30))
    api.get(resource.list)
    for address in (resource.list, at(resource.route, "bulk-07")):
        with django_assert_num_queries(2):  # The token, and the catalog's revision.
            assert api.get(address).status_code == 200
    with django_assert_num_queries(5):
        api.get("history/")
