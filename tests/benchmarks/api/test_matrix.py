import io

import orjson
import pytest
from django.core.management import call_command

from benchmarks.exports import FORMATS
from benchmarks.exports.options import OPTIONS
from benchmarks.filters import FILTERS
from catalog.files.source import Source
from catalog.importing import import_files
from tests.support.api import body_of, openapi
from tests.support.catalogs import TESTER, generated, key, small, stored
from tests.support.site import ROOT


def test_pages_hold_the_runs_of_the_export(api, django_assert_num_queries):
    stored(generated(models=3, compile_configs=2, devices=3, blocks=4, rules=6))
    runs, address = [], "matrix/?page_size=7"
    api.get(address)
    while address:
        with django_assert_num_queries(2):
            page = api.get(address).json()
        runs, address = runs + page["results"], page["next"]
    assert runs == orjson.loads(body_of(api.get("exports/json/")))
    assert page["count"] == len(runs)


def test_filters_narrow_the_matrix(api):
    stored(small())
    assert api.get("matrix/", {"model": ["asr", "vision"], "runner": "usb"}).json()["count"] == 1
    assert api.get("matrix/", {"model": "vision", "device": "phone"}).json()["results"] == []


@pytest.mark.parametrize("route", ["matrix/", "exports/jsonl/"])
@pytest.mark.parametrize("model", ["visoin", ""])
def test_an_unknown_name_is_refused_before_the_first_byte(api, route, model):
    stored(small())
    response = api.get(route, {"model": model})
    assert (response.status_code, "vision" in response.json()["detail"]) == (400, True)


def test_an_export_takes_every_filter_and_option_of_the_command():
    parameters = openapi()["paths"]["/api/v1/exports/{format}/"]["get"]["parameters"]
    assert {p["name"] for p in parameters if p["in"] == "query"} == {*FILTERS, *OPTIONS}


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_has_the_bytes_of_the_command(api, name):
    import_files([Source.at(ROOT / "catalog/starter/iree.yaml")], TESTER)
    printed = io.StringIO(newline="")
    call_command("export_matrix", "--format", name, "--toolchain", "iree", stdout=printed)
    response = api.get(f"exports/{name}/?toolchain=iree", headers={"Accept": "image/png"})
    assert body_of(response).decode() == printed.getvalue()
    assert response["Content-Type"] == FORMATS[name].content_type


def test_an_unknown_format_lists_the_known(api):
    response = api.get("exports/xml/")
    assert (response.status_code, "jsonl" in response.text) == (404, True)


def test_a_poll_gets_304_until_the_catalog_changes(api):
    stored(small())
    poll = {"If-None-Match": api.get("exports/csv/")["ETag"]}
    assert api.get("exports/csv/", headers=poll).status_code == 304
    assert api.get("exports/csv/?model=asr", headers=poll).status_code == 200
    assert api.get("exports/json/", headers=poll).status_code == 200
    api.patch("compile-configs/fast/", {"flags": ["-O0"]})
    assert b"-O0" in body_of(api.get("exports/csv/", headers=poll))


def test_an_empty_export_says_why_and_can_fail(api):
    stored(small())
    response = api.get("exports/jsonl/?model=vision&device=phone")
    assert (response.content, bool(response["Benchgrid-Note"])) == (b"", True)
    assert api.get("exports/jsonl/?model=vision&device=phone&fail_if_empty=1").status_code == 400


def test_a_large_export_is_streamed_unless_its_end_would_not_show(api):
    stored(generated(models=20))
    streamed = api.get("exports/jsonl/")
    old_client = api.get("exports/jsonl/", SERVER_PROTOCOL="HTTP/1.0")
    assert (streamed.streaming, "Content-Length" in streamed) == (True, False)
    assert body_of(old_client) == (content := body_of(streamed))
    assert int(old_client["Content-Length"]) == len(content)


def test_an_id_or_its_prefix_is_resolved(api):
    stored(small())
    run = api.get("matrix/").json()["results"][0]
    assert api.get(f"runs/{run['id'][:10]}/").json().items() >= run.items()
    assert api.get(f"runs/{run['module_id']}/").json()["type"] == "module"
    assert api.get(f"runs/{key('phone')}/").json()["runs"] == 1
    assert api.get(f"runs/{'0' * 64}/").status_code == 404


def test_every_run_of_the_starter_catalog_fits_the_schema(api):
    import_files([Source.at(path) for path in (ROOT / "catalog/starter").glob("*.yaml")], TESTER)
    page = api.get("matrix/?page_size=10000").json()
    assert len(page["results"]) == page["count"] > 211
