"""A team that uploads from pull requests as well as from its main line."""

import json

import pytest
from django.core.management import CommandError

from benchmarks.matrix import matrix_of
from benchmarks.results.comparing import compare
from benchmarks.results.history import history_of
from benchmarks.results.latest import State, figures_of, states_of
from catalog import store
from catalog.core.entries import Model
from tests.support.calls import call, call_json
from tests.support.results import lines_of, measured, record


def test_a_pull_request_is_compared_and_changes_no_state_or_history(runs):
    record([measured(runs[0])], "main")
    proposed = [measured(run, None, hour=1, pull_request="7") for run in runs[:2]]
    assert record(proposed, "proposed").of_pull_requests == 2
    catalog = store.current()
    assert next(iter(states_of(list(matrix_of(catalog)))))[:2] == [State.PASSED, State.NO_RESULT]
    assert [len(history_of(run["id"])) for run in runs[:2]] == [1, 0]
    assert [item.state for item in figures_of(catalog, catalog.find(Model, "speech"))] == ["passed"]
    assert compare("main", "proposed", {}).counts["newly_failed"] == 2


def test_a_commit_that_is_merged_as_it_is_joins_the_main_line_when_measured_there(runs):
    record([measured(runs[0], 20, pull_request="7")], "a")
    record([measured(runs[0], 10, hour=1)], "a")
    assert [point.result.metrics["latency"].value for point in history_of(runs[0]["id"])] == [10]


def test_the_experiments_of_pull_requests_do_not_hide_a_slowdown_as_noise(runs):
    for hour, latency in enumerate([10, 14, 7, 13, 8, 15, 6]):
        record([measured(runs[0], latency, hour=hour, pull_request="7")], f"try-{hour}")
    record([measured(runs[0], 10, hour=10)], "base")
    record([measured(runs[0], 11, hour=11)], "head")
    assert compare("base", "head", {}).counts["regressed"] == 1


def test_a_pull_request_gives_no_durations(runs):
    record([measured(runs[0], duration_seconds=9, pull_request="7")], "a")
    with pytest.raises(CommandError, match="No run's latest result has a duration"):
        call("update_durations")


@pytest.mark.parametrize(
    ("noted", "option", "stored"),
    [("", "7", "7"), ("fix", "7", "7"), ("fix", "", "fix"), ("", "false", None)],
)
def test_the_option_names_the_pull_request_unless_it_is_empty(
    runs, tmp_path, noted, option, stored
):
    path = tmp_path / "results.jsonl"
    path.write_bytes(lines_of([measured(runs[0], pull_request=noted)]))
    call_json("import_results", path, "--commit", "a", "--pull-request", option)
    assert json.loads(call("export_results")).get("pull_request") == stored
