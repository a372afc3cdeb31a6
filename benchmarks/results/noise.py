"""Whether a metric really changed: by the threshold or more, and by more than noise explains.

The second is a one-sided t test. Noise is relative, as a share of the metric's value.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from benchmarks.reports.metrics import Metric

DEFAULT_THRESHOLD_PERCENT = 5.0
CONFIDENCE = 0.99

_MEDIAN_VARIANCE = math.pi / 2
"""How much more a median of normal samples varies than their mean."""
_INDEPENDENT_SAMPLES = 10
"""Samples of one process share its luck, so until reruns show how much, more count for no more."""
_STEPS_NEEDED = 5
_REAL_STEP = 6
"""A step in a history that is this many times the median one (4 sigma) was a change, not noise."""
_FREEDOM = (3, 100)


class Noise(NamedTuple):
    variance: float = 0
    freedom: float = 0
    """The degrees of freedom of that estimate: 0 where nothing is known."""


def level_of(measurements: Sequence[Metric]) -> float:
    return sum(metric.value / len(measurements) for metric in measurements)


def change_between(base: float, head: float) -> float:
    """As a share of `base`. Any change from zero is infinite."""
    if base == 0:
        return math.copysign(math.inf, head) if head else 0
    return (head - base) / abs(base)


def margin_of(
    base: Sequence[Metric], head: Sequence[Metric], history: Sequence[Sequence[float]] = ()
) -> float | None:
    """The largest change that noise explains, as a share, or None where nothing tells.

    `history` has the earlier values, in order, of each definition that the run has had.
    """
    reruns = _pooled(_among_reruns(base), _among_reruns(head), _along(history))
    independent = math.inf if reruns.freedom >= _STEPS_NEEDED else _INDEPENDENT_SAMPLES
    within = _within([*base, *head], independent)
    if not (within.freedom or reruns.freedom):
        return None
    # A rerun's noise includes that of its samples, which are thus a floor under it.
    noise = max(within, reruns)
    freedom = min(max(round(noise.freedom), _FREEDOM[0]), _FREEDOM[1])
    return _t_quantile(freedom) * math.sqrt(noise.variance * (1 / len(base) + 1 / len(head)))


def _within(measurements: Sequence[Metric], independent: float) -> Noise:
    """The variance of one measurement, from the spread of its own samples."""
    known = [
        (_squared(metric.spread, metric.value) / min(metric.count, independent), metric.count - 1)
        for metric in measurements
        if metric.spread is not None
    ]
    variance = sum(variance for variance, _ in known) / max(len(known), 1)
    return Noise(_MEDIAN_VARIANCE * variance, sum(max(freedom, 1) for _, freedom in known))


def _among_reruns(measurements: Sequence[Metric]) -> Noise:
    level, freedom = level_of(measurements), len(measurements) - 1
    squares = sum(_squared(metric.value - level, level) for metric in measurements)
    return Noise(squares / max(freedom, 1), freedom)


def _along(history: Sequence[Sequence[float]]) -> Noise:
    """From the steps between neighbours, which a real change in the past spoils only one of."""
    steps = [
        _squared(later - earlier, (abs(later) + abs(earlier)) / 2)
        for values in history
        for earlier, later in pairwise(values)
    ]
    if len(steps) < _STEPS_NEEDED:
        return Noise()
    largest = median(steps) * _REAL_STEP**2
    steps = [step for step in steps if step <= largest]
    # Neighbouring steps share a value, so each is worth two thirds of a free one.
    return Noise(sum(steps) / max(len(steps), 1) / 2, len(steps) * 2 / 3)


def _pooled(*estimates: Noise) -> Noise:
    freedom = sum(noise.freedom for noise in estimates)
    squares = sum(noise.variance * noise.freedom for noise in estimates)
    return Noise(squares / freedom, freedom) if freedom else Noise()


def _squared(deviation: float, level: float) -> float:
    share = deviation / level if level else 0
    return share * share


@lru_cache
def _t_quantile(freedom: int) -> float:
    """Student's t at `CONFIDENCE`, by summing the density from its middle."""
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    scale /= math.sqrt(freedom * math.pi)
    t, mass, step = 0.0, 0.5, 0.001
    while mass < CONFIDENCE:
        mass += step * scale * (1 + (t + step / 2) ** 2 / freedom) ** (-(freedom + 1) / 2)
        t += step
    return t
