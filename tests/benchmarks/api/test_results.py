import json

import pytest

from tests.support.api import body_of
from tests.support.calls import call
from tests.support.results import lines_of, measured, record

URL = "/api/v1/results/"


@pytest.mark.parametrize(
    "media_type", ["application/x-ndjson", "application/json", "application/x-www-form-urlencoded"]
)
def test_a_body_of_any_type_is_stored_once(runs, api, media_type):
    body = lines_of(map(measured, runs))
    first, second = (api.post("results/?commit=a", body, content_type=media_type) for _ in "12")
    assert (first.status_code, first.json()["recorded"]) == (201, 5)
    assert (second.status_code, second.json()["duplicates"]) == (200, 5)


def test_json_may_carry_its_commit_and_google_benchmark_needs_its_run(runs, api):
    body = {"commit": "a", "results": [{"id": runs[0]["id"], "status": "timeout"}]}
    assert api.post("results/", body).json()["commits"] == ["a"]
    report = {"benchmarks": [{"name": "main", "real_time": 2e6}]}
    assert api.post("results/?commit=a", report).status_code == 400
    assert api.post(f"results/?commit=a&run={runs[1]['id']}", report).status_code == 201
    newest, oldest = api.get("results/").json()["results"]
    assert (newest["metrics"]["latency"]["value"], oldest["status"]) == (2, "timeout")


def test_uploaded_files_are_one_transaction(runs, api):
    good, bad = lines_of([measured(runs[0])]), lines_of([measured(runs[0], id="d" * 64)])
    refused = api.upload("results/?commit=a", {"1.jsonl": good, "2.jsonl": bad})
    assert refused.status_code == 400 and "d" * 64 in refused.json()["detail"]
    assert api.get("results/").json()["count"] == 0
    assert api.upload("results/?commit=a", {"1.jsonl": good, "2.jsonl": b""}).status_code == 201


def test_sending_needs_the_scope_results_which_cannot_change_weights(runs, read_api, results_api):
    body = [json.loads(lines_of([measured(runs[0], duration_seconds=1)]))]
    assert read_api.post(f"{URL}?commit=a", body).status_code == 403
    assert results_api.post(f"{URL}?commit=a", body).status_code == 201
    assert results_api.post(f"{URL}durations/").status_code == 403


def test_the_weights_can_be_updated(runs, api):
    record([measured(run, duration_seconds=3) for run in runs], "a")
    assert api.post("results/durations/").status_code == 200
    assert api.get("durations/measured/").json()["models"] == {"speech": 3, "vision": 3}


def test_the_list_is_paged_and_filtered(runs, api):
    record([measured(run) for run in runs], "a")
    record([measured(run, None) for run in runs], "b")
    page = api.get("results/?model=vision&status=ok&page_size=1").json()
    assert (page["count"], page["results"][0]["id"]) == (2, runs[4]["id"])
    assert api.get(page["next"]).json()["results"][0]["id"] == runs[3]["id"]
    assert api.get("results/?commit=c").status_code == 400


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_an_export_has_the_command_s_bytes(runs, api, form):
    record([measured(run) for run in runs], "a")
    expected = call("export_results", "--format", form, "--device", "server")
    assert body_of(api.get(f"results/exports/{form}/?device=server")).decode() == expected


@pytest.mark.parametrize("form", ["json", "text", "markdown"])
def test_a_comparison_has_the_command_s_bytes(runs, api, form):
    record([measured(run) for run in runs], "a")
    record([measured(runs[0], 20), measured(runs[1], None)], "b")
    query = f"compare/?base=a&head=b&format={form}"
    expected = call("compare", "a", "b", "--format", form, "--fail-on", "none")
    assert api.get(f"{query}&fail_on=none").text == expected
    assert api.get(query)["Benchgrid-Passed"] == "false"
    assert api.get(f"{query}&model=vision").status_code == 400
