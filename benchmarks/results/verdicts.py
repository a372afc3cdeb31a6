"""What became of one run between two commits. Needs no database."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from benchmarks.reports.metrics import Metric
from benchmarks.results.noise import change_between, level_of, margin_of


class Verdict(StrEnum):
    """In the order of a report. A run takes the first that any of its metrics has."""

    REGRESSED = "regressed"
    NEWLY_FAILED = "newly_failed"
    MISSING = "missing"
    INCONCLUSIVE = "inconclusive"
    IMPROVED = "improved"
    FIXED = "fixed"
    STILL_FAILING = "still_failing"
    INCOMPARABLE = "incomparable"
    NEW = "new"
    UNMEASURED = "unmeasured"
    UNCHANGED = "unchanged"


_ORDER = list(Verdict)


class Attempt(NamedTuple):
    """As much of a result as judging needs."""

    status: str
    fingerprint: str
    metrics: dict[str, Metric]
    error: str = ""


class Change(Struct, gc=False):
    metric: str
    verdict: Verdict
    base: float
    head: float
    unit: str
    change_percent: float
    noise_percent: float | None = None
    """For a change past the threshold, the largest that noise explains, where anything tells."""


class Judged(Struct, gc=False):
    id: str
    name: str
    verdict: Verdict
    threshold_percent: float
    redefined: bool = False
    changes: list[Change] = []
    error: str = ""


def judge(
    base: Sequence[Attempt],
    head: Sequence[Attempt],
    threshold_percent: float,
    history: Sequence[Attempt] = (),
) -> tuple[Verdict, list[Change]]:
    """Each list is in the order of time. At a commit, the last attempt says whether it passed."""
    if not head:
        return Verdict.MISSING if base else Verdict.UNMEASURED, []
    if head[-1].status != "ok":
        failed_before = base and base[-1].status != "ok"
        return Verdict.STILL_FAILING if failed_before else Verdict.NEWLY_FAILED, []
    if not base:
        return Verdict.NEW, []
    if base[-1].status != "ok":
        return Verdict.FIXED, []
    changes = [
        _change(name, _values(base, name), _values(head, name), threshold_percent, history)
        for name, metric in head[-1].metrics.items()
        if name in base[-1].metrics and base[-1].metrics[name].unit == metric.unit
    ]
    verdicts = (change.verdict for change in changes)
    return min(verdicts, key=_ORDER.index, default=Verdict.INCOMPARABLE), changes


def _values(attempts: Sequence[Attempt], name: str) -> list[Metric]:
    """Every measurement of the metric under the definition that was measured last."""
    last = attempts[-1]
    metrics = (item.metrics.get(name) for item in attempts if item.fingerprint == last.fingerprint)
    return [metric for metric in metrics if metric and metric.unit == last.metrics[name].unit]


def _change(
    name: str,
    base: list[Metric],
    head: list[Metric],
    threshold_percent: float,
    history: Sequence[Attempt],
) -> Change:
    before, after = level_of(base), level_of(head)
    # Rounded, so that a change of exactly the threshold counts whatever the last bit is.
    percent = round(100 * change_between(before, after), 9)
    change = Change(name, Verdict.UNCHANGED, before, after, head[-1].unit, percent)
    if abs(percent) < threshold_percent:
        return change
    earlier = [
        [attempt.metrics[name].value for attempt in attempts if name in attempt.metrics]
        for _, attempts in groupby(history, lambda attempt: attempt.fingerprint)
    ]
    if (margin := margin_of(base, head, earlier)) is not None:
        change.noise_percent = 100 * margin
    if abs(percent) <= (change.noise_percent or 0):
        change.verdict = Verdict.INCONCLUSIVE
    else:
        better = (percent > 0) == head[-1].higher_is_better
        change.verdict = Verdict.IMPROVED if better else Verdict.REGRESSED
    return change
