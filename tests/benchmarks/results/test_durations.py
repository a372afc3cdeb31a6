import pytest
from django.core.management import CommandError

from benchmarks.results.durations import fit_factors
from catalog import store
from catalog.core.entries import Durations, Model
from catalog.store.reading import latest
from tests.support.calls import call
from tests.support.results import measured, record


def test_a_model_is_not_blamed_for_its_slow_device():
    models, devices = fit_factors([["a", "a", "b"], ["fast", "slow", "slow"]], [1, 10, 10])
    assert models["b"] == pytest.approx(models["a"], rel=0.02)
    assert devices["slow"] == pytest.approx(10 * devices["fast"], rel=0.02)


def test_only_the_command_changes_the_weights(runs):
    def ratio():
        catalog = store.current()
        (table,) = catalog.active(Durations)
        vision, speech = (
            table.models[catalog.find(Model, name).id] for name in ("vision", "speech")
        )
        return vision / speech

    def report(commit, hour, seconds):
        timed = [measured(run, hour=hour, duration_seconds=seconds[run["model"]]) for run in runs]
        record([*timed[1:], measured(runs[0], None, hour=hour, duration_seconds=0.001)], commit)

    report("a", 0, {"vision": 60, "speech": 2})
    call("update_durations", "--dry-run")
    assert not store.current().active(Durations)
    call("update_durations")
    report("b", 1, {"vision": 6, "speech": 2})
    assert ratio() == pytest.approx(30, rel=0.02)
    call("update_durations")
    assert ratio() == pytest.approx(3, rel=0.02)
    revision = latest()
    call("update_durations")
    assert latest() == revision


def test_without_durations_there_is_nothing_to_fit(runs):
    record([measured(runs[0])], "a")
    with pytest.raises(CommandError, match="Import some results"):
        call("update_durations")
