from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from benchmarks.matrix import matrix_of
from benchmarks.models import Commit, Measurement, Series
from benchmarks.results.commits import find_commit
from benchmarks.results.history import history_of
from benchmarks.results.latest import State, figures_of, latest_results, states_of
from benchmarks.snapshots.past import take
from catalog import store
from catalog.core.entries import CompileConfig, ExecutionConfig, Model
from catalog.core.problems import BenchgridError
from tests.support.catalogs import edit_stored, generated, small, stored
from tests.support.results import START, measured, record, stored_runs


def states():
    return [state for row in states_of(list(matrix_of(store.current()))) for state in row]


def latencies(run):
    return [point.result.metrics["latency"].value for point in history_of(run["id"])]


def test_each_run_has_one_of_four_states(runs):
    record([measured(runs[0]), measured(runs[1]), measured(runs[2], None)], "a")
    edit_stored(ExecutionConfig, "parallel", flags=["--threads=4"])
    assert states() == [State.OUTDATED, State.PASSED, State.FAILED, *[State.NO_RESULT] * 2]


def test_states_take_one_query_however_many_runs(db, django_assert_num_queries):
    stored(generated(models=3, compile_configs=2, execution_configs=2, devices=10))
    record([measured(run) for run in stored_runs()], "a")
    batches = list(matrix_of(store.current()))
    with django_assert_num_queries(1):
        assert states_of(batches) == [[State.PASSED] * 20] * 6


def test_the_same_results_are_stored_once_and_a_second_measurement_is_kept(runs):
    first = measured(runs[0], 10)
    assert record([first, first], "a")[1:3] == (1, 1)
    assert record([first], "a")[1:3] == (0, 1)
    assert record([measured(runs[0], 10, hour=1)], "a").recorded == 1
    assert record([first], "b").recorded == 1


def test_a_result_without_time_or_fingerprint_is_known_again_after_an_edit(runs):
    bare = measured(runs[0], fingerprint="", finished_at=None)
    record([bare], "a")
    assert states()[0] is State.PASSED
    edit_stored(CompileConfig, "fast", flags=["-O2"])
    assert record([bare], "a").recorded == 0
    assert states()[0] is State.OUTDATED


def test_an_unknown_id_is_refused_by_name_and_nothing_is_written(runs):
    with pytest.raises(BenchgridError, match="f" * 64):
        record([measured(runs[0]), measured(runs[1], id="f" * 64)], "a")
    assert not (Commit.objects.exists() or Series.objects.exists())


def test_a_run_that_left_the_matrix_is_accepted_only_from_a_snapshot(runs):
    edit_stored(Model, "vision", retired=True)
    take("release", "tester")
    edit_stored(Model, "speech", retired=True)
    assert record([measured(run) for run in runs[:3]], "a").recorded == 3
    assert history_of(runs[0]["id"])[0].result.name == runs[0]["name"]
    with pytest.raises(BenchgridError, match=runs[4]["id"]):
        record([measured(runs[4])], "a")


def test_a_history_marks_each_change_of_fingerprint(runs):
    for hour, flags in enumerate(["-O3", "-O3", "-O2", "-O2"]):
        edit_stored(CompileConfig, "fast", flags=[flags])
        record([measured(stored_runs()[0], hour=hour)], f"commit-{hour}")
    run_id = runs[0]["id"]
    assert [point.redefined for point in history_of(run_id)] == [False, False, True, False]
    assert [point.redefined for point in history_of(run_id, limit=2)] == [True, False]
    assert history_of(runs[1]["id"]) == []


def test_measuring_an_old_commit_does_not_make_it_the_latest(runs):
    run = runs[0]
    record([measured(run, 1, hour=0)], "old")
    record([measured(run, 2, hour=1)], "new")
    record([measured(run, 3, hour=2)], "old")
    record([measured(run, 4, hour=3)], "older", START - timedelta(days=1))
    assert latencies(run) == [4, 1, 3, 2]
    assert latest_results([run["id"]])[run["id"]].commit == "new"


def test_a_commit_s_time_can_be_corrected(runs):
    record([measured(runs[0], 1), measured(runs[1], 1)], "a")
    record([measured(runs[0], None, hour=1), measured(runs[1], None, hour=1)], "b")
    record([measured(runs[0], 1)], "a", START + timedelta(days=1))
    assert states()[:2] == [State.PASSED, State.PASSED]


def test_a_model_s_figures_span_its_backends_and_devices(runs):
    record([measured(run, 5 + number) for number, run in enumerate(runs[1:])], "a")
    catalog = store.current()
    figures = figures_of(catalog, catalog.find(Model, "speech"))
    assert [(f.backend, f.device, f.state, f.result.metrics["latency"].value) for f in figures] == [
        ("kiln/cpu", "server", State.PASSED, 5),
        ("kiln/gpu", "phone", State.PASSED, 6),
    ]


def test_any_text_of_a_tool_is_kept(runs):
    text = "nul \0, tab \t, \\N, 'é' \"模型\"\r\n"
    record([measured(runs[0], None, log=text, error=text, host=text)], "a")
    result = history_of(runs[0]["id"])[0].result
    assert (result.log, result.error, result.host, result.finished_at) == (text, text, text, START)


def test_a_series_follows_its_run_s_new_name(runs):
    record([measured(runs[0])], "a")
    edit_stored(Model, "speech", name="Voice")
    record([measured(runs[0])], "b")
    assert Series.objects.get().name.startswith("Voice ")


def test_a_commit_is_found_by_its_first_digits_in_any_case(runs):
    for name in ("ABCDEF0123456789", "abcdef0999", "nightly-12"):
        record([measured(runs[0])], name)
    assert find_commit("abcDEF01").name == "abcdef0123456789"
    with pytest.raises(BenchgridError, match="Several commits"):
        find_commit("abcdef0")
    with pytest.raises(BenchgridError, match="Did you mean 'nightly-12'"):
        find_commit("nightly-1")


def test_shards_that_report_at_once_lose_and_double_nothing(transactional_db):
    stored(small())
    runs = stored_runs()

    def send(shard):
        try:
            return record([measured(run) for run in runs[shard:]], "a").recorded
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(send, [0, 1, 2, 0])) == Measurement.objects.count() == 5
    assert states() == [State.PASSED] * 5


def test_postgresql_has_room_to_rewrite_a_series_within_its_page(db):
    """Which saves a quarter of a large import."""
    stored(generated(models=1))
    record([measured(run) for run in stored_runs()], "a")
    assert set(states()) == {State.PASSED}
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT reloptions FROM pg_class WHERE relname = 'benchmarks_series'")
            assert cursor.fetchone() == (["fillfactor=45"],)
