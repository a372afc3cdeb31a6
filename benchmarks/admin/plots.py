"""Where a run's history goes on a plot. `benchmarks/plot.html` draws it.

Across, positions are percentages, so that the plot takes any width and its text keeps its size.
"""

import math
from collections.abc import Sequence
from typing import Any

from benchmarks.results.history import Point

_TOP, _BOTTOM = 24, 190
_MARGIN_PERCENT = 3
_TICKS = 4


def plot(points: Sequence[Point], metric: str, unit: str) -> dict[str, Any]:
    """One step across for each result. A failure has a lane of its own: it is not a value."""
    found = [point.result.metrics.get(metric) for point in points]
    measured = [item if item and item.unit == unit else None for item in found]
    whiskers = [(item.value, item.spread or 0) for item in measured if item]
    ticks = _ticks([end for value, spread in whiskers for end in (value - spread, value + spread)])
    step = (100 - 2 * _MARGIN_PERCENT) / max(len(points) - 1, 1)

    def across(position: float) -> str:
        return f"{_MARGIN_PERCENT + position * step if len(points) > 1 else 50:.2f}%"

    def down(value: float) -> str:
        # Halved, so that the difference of two huge values does not overflow.
        share = (value / 2 - ticks[0] / 2) / (ticks[-1] / 2 - ticks[0] / 2)
        return f"{_BOTTOM - min(max(share, 0), 1) * (_BOTTOM - _TOP):.1f}"

    dots, lines, failures, changes = [], [], [], []
    for position, ((result, redefined), item) in enumerate(zip(points, measured, strict=True)):
        x = across(position)
        if redefined:
            changes.append((across(position - 0.5), result))
        if item:
            spread = item.spread or 0
            ends = (down(item.value - spread), down(item.value + spread)) if spread else None
            dots.append((x, down(item.value), ends, item, result.commit))
            if position and not redefined and (before := measured[position - 1]):
                lines.append((across(position - 1), down(before.value), x, down(item.value)))
        elif result.status != "ok":
            failures.append((x, result))
    return {
        "ticks": [(down(value), f"{value:,.10g}") for value in ticks] if dots else [],
        "dots": dots,
        "radius": 3.5 if len(points) <= 100 else 2,
        "lines": lines,
        "failures": failures,
        "changes": changes,
    }


def _ticks(values: Sequence[float]) -> list[float]:
    """Round numbers that enclose the values."""
    finite = [min(max(value, -1e300), 1e300) for value in values]
    low, high = min(finite, default=0), max(finite, default=1)
    span = max(high - low, abs(high) / 50, 1e-12)
    power = 10.0 ** math.floor(math.log10(span / _TICKS))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * _TICKS >= span)
    first, last = math.floor(low / step), math.ceil(high / step)
    if first == last:
        first, last = first - 1, last + 1
    return [number * step for number in range(first, last + 1)]
