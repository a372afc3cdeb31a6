import math

import pytest

from benchmarks.reports.metrics import Metric, metric_of
from benchmarks.results.noise import margin_of
from tests.perf.false_alarms import Scenario, alarm_rate


def latencies(*values):
    return [Metric(value, "ms", False) for value in values]


def test_reruns_give_the_margin_of_student_s_test():
    # Both sides vary by 1%, and the table's t for 4 degrees of freedom at 99% is 3.747.
    margin = margin_of(latencies(99, 100, 101), latencies(198, 200, 202))
    assert margin == pytest.approx(3.747 * 0.01 * math.sqrt(2 / 3), rel=0.001)


def test_without_any_spread_the_noise_is_unknown():
    assert margin_of(latencies(1), latencies(2), [[1, 2, 1]]) is None


def test_a_real_change_in_the_past_is_not_taken_for_noise():
    history = [100, 101, 100, 101, 50, 50.5, 50, 50.5]
    assert margin_of(latencies(50), latencies(55), [history]) < 0.05


def test_a_spike_among_the_samples_hides_no_slowdown():
    base, head = metric_of([99, 100, 101, 100.5, 180], "ms"), metric_of([109, 110, 111], "ms")
    assert margin_of([base], [head]) < 0.05


def test_a_noisy_machine_raises_few_alarms_and_a_quiet_one_misses_little():
    assert alarm_rate(Scenario(samples=0.05, reruns=0.05, history=20), 0, trials=300) < 0.04
    assert alarm_rate(Scenario(samples=0.02, reruns=0.01, history=20), 0.1, trials=300) > 0.97
