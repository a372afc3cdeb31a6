import pytest
from django.core.management import CommandError

from benchmarks.models import Commit, Measurement, Series
from benchmarks.results.latest import latest_results, results_version
from tests.support.calls import call, call_json
from tests.support.results import lines_of, measured, record


def tables():
    return [list(table.objects.order_by("pk").values()) for table in (Commit, Series, Measurement)]


@pytest.mark.parametrize("commit", ["a", "wrong"])
def test_a_withdrawal_leaves_what_there_was_before(runs, commit):
    kept = [measured(runs[0]), measured(runs[1], pull_request="7")]
    record(kept, "a")
    before = tables()
    upload = record([*kept, *(measured(run, None, hour=1) for run in runs)], commit).upload
    version = results_version()
    call("withdraw_results", upload)
    assert tables() == before
    assert results_version() != version


def test_later_uploads_stay_and_their_commit_loses_the_time_of_a_stale_file(runs):
    record([measured(runs[0], hour=5)], "old")
    stale = record([measured(runs[0], 99, hour=0)], "new").upload
    record([measured(runs[0], 12, hour=9)], "new")
    call("withdraw_results", stale)
    [latest] = latest_results([runs[0]["id"]]).values()
    assert (latest.commit, latest.metrics["latency"].value) == ("new", 12)
    assert Measurement.objects.count() == 2


def test_a_withdrawn_file_can_be_sent_again_and_is_not_withdrawn_twice(runs):
    first = record([measured(runs[0])], "a").upload
    call("withdraw_results", first)
    second = record([measured(runs[0])], "a").upload
    assert record([measured(runs[0])], "a").upload is None
    for number, message in [(first, "withdrawn already"), (10**30, "There is no upload")]:
        with pytest.raises(CommandError, match=message):
            call("withdraw_results", number)
    assert Measurement.objects.count() == 1
    listed = call_json("withdraw_results", "--list")
    assert [(item["id"], bool(item["withdrawn_at"])) for item in listed] == [
        (second, False),
        (first, True),
    ]


def test_the_api_withdraws_only_with_the_scope_write(runs, api, results_api):
    files = {"1.jsonl": lines_of(map(measured, runs))}
    number = api.upload("results/?commit=a", files).json()["upload"]
    [listed] = api.get("results/uploads/").json()["results"]
    assert (listed["id"], listed["files"], listed["count"]) == (number, "1.jsonl", 5)
    route = f"results/uploads/{number}/"
    assert results_api.delete(f"/api/v1/{route}").status_code == 403
    assert api.delete(route).json() == api.get(route).json()
    assert not Measurement.objects.exists()
    assert api.delete(route).status_code == 409
    assert api.delete("results/uploads/0/").status_code == 404


def test_the_admin_asks_an_editor_first(runs, client_with_role):
    path = f"/admin/uploads/{record([measured(runs[0])], 'a').upload}/withdraw/"
    viewer, editor = client_with_role("viewers"), client_with_role("editors")
    assert path in editor.get("/admin/uploads/").text
    assert path not in viewer.get("/admin/uploads/").text
    assert viewer.post(path).status_code == 403
    assert "deletes the 1 result that tester sent" in editor.get(path).text
    assert Measurement.objects.exists()
    assert "by editor" in editor.post(path, follow=True).text
    assert not Measurement.objects.exists()
    assert "withdrawn already" in editor.post(path, follow=True).text
