"""A run's results over time."""

from typing import NamedTuple

from benchmarks.models import Measurement, Series
from benchmarks.results.stored import Recorded, recorded


class Point(NamedTuple):
    result: Recorded
    redefined: bool
    """Whether its fingerprint differs from that of the result before it."""


def history_of(run_id: str, limit: int = 500) -> list[Point]:
    """The main line's newest results, oldest first. The run may have left the matrix."""
    series = Series.objects.filter(run_id=run_id).values("pk")[:1]
    main_line = Measurement.objects.filter(series=series, pull_request="")
    newest = main_line.order_by(*Measurement.NEWEST_FIRST)
    # One more than is shown, to tell whether the first to be shown was redefined.
    results = recorded(newest[: limit + 1])[::-1]
    points = [
        Point(result, result.fingerprint != before.fingerprint)
        for before, result in zip(results[:1] + results, results, strict=False)
    ]
    return points[-limit:]
