import pytest

from tests.support.catalogs import small, stored

CELL = {"model": "asr", "compile_config": "shaders", "device": "phone"}


@pytest.fixture(autouse=True)
def _catalog(api):
    stored(small())


def test_a_missing_cell_has_its_rule_and_what_would_work(api):
    assert api.get("explain/", CELL).json()["count"] == 1
    rule = {"name": "hangs", "skip": True, "reason": "Hangs.", "link": "https://bugs.example/1"}
    api.post("rules/", rule | {"match": {"devices": ["phone"]}})
    explanation = api.get("explain/", CELL).json()
    assert (explanation["state"], explanation["reasons"][0]["link"]) == ("skipped", rule["link"])
    other = api.get("explain/", CELL | {"device": "server"}).json()
    assert (other["state"], other["alternatives"]["backends"]) == ("incompatible", ["kiln/cpu"])


def test_a_cell_needs_all_three_names(api):
    problems = api.get("explain/", {"model": "asr"}).json()["problems"]
    assert [problem["field"] for problem in problems] == ["compile_config", "device"]


def test_no_usable_backend_is_an_answer(api):
    def choice(**query):
        return api.get("select-backend/", {"toolchain": "kiln", **query})

    assert choice(format="TFLite", device="phone").json()["backends"] == ["gpu"]
    none = choice(format="onnx", device_kind="gpu").json()
    assert (none["backends"], none["code"]) == ([], "none_fits")
    assert choice(format="onnx").status_code == 400


def test_findings_are_listed_and_can_be_ignored(api):
    api.post("inputs/", {"name": "spare"})
    (finding,) = api.get("check/").json()["results"]
    assert (finding["code"], finding["name"]) == ("unused-entry", "spare")
    assert api.get("check/?ignore=unused-entry").json()["count"] == 0
