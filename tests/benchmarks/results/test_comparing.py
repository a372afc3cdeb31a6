import json
from itertools import chain

import pytest
from django.core.management import CommandError

from benchmarks.reports.metrics import Metric
from benchmarks.results import comparing
from benchmarks.results.comparing import compare
from benchmarks.results.wording import as_markdown
from catalog import store
from catalog.core.documents import Draft
from catalog.core.entries import CompileConfig, Model, Rule
from tests.support.calls import call
from tests.support.catalogs import TESTER, edit_stored, generated, stored
from tests.support.results import measured, record, stored_runs

ABSENT = object()


def commit(name, runs, latencies, hour=0):
    pairs = zip(runs, latencies, strict=False)
    record([measured(run, value, hour=hour) for run, value in pairs if value is not ABSENT], name)


def verdicts(runs, filters=None, **options):
    found = compare("base", "head", filters or {}, **options)
    by_id = {run.id: run.verdict for run in chain(found.unchanged, *found.runs.values())}
    return [by_id.get(run["id"]) for run in runs]


@pytest.mark.parametrize(
    ("base", "head", "verdict", "status"),
    [
        (10, 12, "regressed", 3),
        (10, 10.5, "regressed", 3),
        (10, 10.4, "unchanged", 0),
        (10, 8, "improved", 0),
        (10, None, "newly_failed", 3),
        (ABSENT, None, "newly_failed", 3),
        (None, None, "still_failing", 0),
        (None, 10, "fixed", 0),
        (10, ABSENT, "missing", 3),
        (ABSENT, 10, "new", 0),
        (ABSENT, ABSENT, "unmeasured", 0),
    ],
)
def test_each_verdict_and_its_exit_status(runs, tmp_path, base, head, verdict, status):
    commit("base", runs, [1, base])
    commit("head", runs, [1, head])
    output, returncode = tmp_path / "report.json", 0
    try:
        call("compare", "base", "head", "--json", "-o", output)
    except CommandError as error:
        returncode = error.returncode
    report = json.loads(output.read_text())
    assert runs[1]["id"] in [run["id"] for run in report[verdict]]
    assert (returncode, report["passed"]) == (status, status == 0)
    assert runs[1]["name"] in call("compare", "base", "head", "--fail-on", "none") or (
        verdict == "unchanged"
    )


def test_comparing_nothing_is_a_failure(runs):
    commit("base", runs, [1, None])
    commit("head", runs, [ABSENT, None, 1])
    for arguments in [("base", "head"), ("base", "base"), ("base", "never")]:
        with pytest.raises(CommandError, match=r"Nothing to compare|No results") as raised:
            call("compare", *arguments, "--fail-on", "none")
        assert raised.value.returncode == 1


def test_a_rule_s_threshold_wins_over_the_default(runs):
    rule = {
        "name": "noisy",
        "match": {"devices": ["phone"]},
        "reason": "Hot.",
        "threshold_percent": 30,
    }
    store.save([Draft(Rule, rule)], TESTER)
    commit("base", runs, [10, 10, 10])
    commit("head", runs, [10.3, 12, 12])
    assert verdicts(runs[:3]) == ["unchanged", "regressed", "unchanged"]
    assert verdicts(runs[:3], threshold="2%") == ["regressed", "regressed", "unchanged"]


def test_a_redefined_run_is_judged_and_marked(runs):
    commit("base", runs, [10, 10, 10])
    edit_stored(CompileConfig, "fast", flags=["-O0"])
    commit("head", stored_runs(), [20, 10, 10])
    text = call("compare", "base", "head", "--fail-on", "none")
    assert f"Regressions (1)\n  {runs[0]['id'][:12]} {runs[0]['name']} (redefined)" in text
    assert "latency: 10 → 20 ms, +100.0%" in text and "Unchanged, but redefined (1)" in text


def test_a_change_is_weighed_against_the_run_s_own_history(runs):
    for hour, wobble in enumerate([10, 11.5, 9, 11, 9.5, 11.2, 10]):
        commit(f"earlier-{hour}", runs, [wobble, 10 + hour % 2 / 100], hour)
    commit("base", runs, [10, 10], 10)
    commit("head", runs, [11, 11], 11)
    assert verdicts(runs[:2]) == ["inconclusive", "regressed"]


def test_the_last_attempt_decides_and_reruns_are_averaged(runs):
    commit("base", runs, [10, 10, 10])
    commit("head", runs, [None, 10, 20], 1)
    commit("head", runs, [10, None, 20.2], 2)
    assert verdicts(runs[:3]) == ["unchanged", "newly_failed", "regressed"]
    assert compare("base", "head", {}).runs["regressed"][0].changes[0].head == pytest.approx(20.1)


@pytest.mark.parametrize(
    ("base", "head", "verdict"),
    [
        (Metric(100, "fps", True), Metric(80, "fps", True), "regressed"),
        (Metric(1, "s", False), Metric(1000, "ms", False), "unchanged"),
        (Metric(0, "B", False), Metric(8, "B", False), "regressed"),
        (Metric(0, "B", False), Metric(0, "B", False), "unchanged"),
        (Metric(-10, "dB", True), Metric(-5, "dB", True), "improved"),
        (Metric(1, "J", False), Metric(1, "W", False), "incomparable"),
        (Metric(10, "ms", False, 3, 10), Metric(11, "ms", False, 3, 10), "inconclusive"),
        (Metric(1e-300, "J", False), Metric(1e308, "J", False), "regressed"),
    ],
)
def test_a_metric_is_judged_by_its_own_unit_direction_and_spread(runs, base, head, verdict):
    for name, metric in (("base", base), ("head", head)):
        record([measured(runs[0], metrics={"m": metric}), measured(runs[1])], name)
    assert verdicts(runs[:1]) == [verdict]
    assert json.loads(call("compare", "base", "head", "--json", "--fail-on", "none"))[verdict]


def test_filters_narrow_the_plan_and_a_retired_run_is_judged_but_not_missed(runs):
    commit("base", runs, [10] * 5)
    commit("head", runs, [10, ABSENT, 10, 20])
    edit_stored(Model, "vision", retired=True)
    assert verdicts(runs) == ["unchanged", "missing", "unchanged", "regressed", None]
    assert verdicts(runs, {"runner": ["usb"]}) == [None, None, "unchanged", None, None]
    assert verdicts(runs, {"run": [runs[3]["id"]]}) == [None, None, None, "regressed", None]


def test_markdown_keeps_text_as_text_and_fits_a_comment(db, monkeypatch):
    monkeypatch.setattr(comparing, "UNMEASURED_LISTED", 30)
    stored(generated(models=1))
    runs = stored_runs()
    commit("base", runs, [10] * 800)
    commit("head", runs, [20] * 799)
    record([measured(runs[799], None, error="`@all`\n<img>")], "head")
    markdown = as_markdown(compare("base", "head", {}))
    assert "799 regressed, 1 newly failed, 200 unmeasured" in markdown
    assert "  - `` `@all`\\n<img> ``\n" in markdown
    assert len(markdown.encode()) <= 60_000 and "- … and 190 more\n" in markdown


@pytest.mark.parametrize("option", ["--threshold=0", "--threshold=nan", "--fail-on=slow"])
def test_a_wrong_option_is_refused(db, option):
    with pytest.raises(CommandError, match=r"threshold|Unknown verdict"):
        call("compare", "base", "head", option)


@pytest.mark.parametrize("older", [{"model_hash": "older"}, {"tool_versions": {"kiln": "older"}}])
def test_a_result_of_an_older_tool_or_model_file_does_not_dilute_a_slowdown(runs, older):
    commit("base", runs, [10])
    record([measured(runs[0], 10, hour=1, **older)], "head")
    commit("head", runs, [10.8], hour=2)
    (run,) = compare("base", "head", {}).runs["regressed"]
    assert run.changes[0].head == pytest.approx(10.8)
