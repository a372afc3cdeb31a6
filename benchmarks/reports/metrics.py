"""A measured quantity, and how one is made from what a tool wrote."""

import math
import statistics
from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from benchmarks.reports import units
from catalog.core.problems import BenchgridError

LATENCY = "latency"
"""The time of one inference. Every starter toolchain reports it, so that they can be compared."""

_SAMPLES_TO_TELL_A_SPIKE = 5
_SPIKE = 7.5
"""In median deviations from the median, which is five sigma of normal samples."""

MetricName = Annotated[str, Meta(min_length=1, max_length=200)]
Unit = Annotated[str, Meta(max_length=40)]
Spread = Annotated[float, Meta(ge=0)]
Count = Annotated[int, Meta(ge=1, lt=2**31)]


class ReportError(BenchgridError):
    """A report that is malformed, says that the run failed, or measured nothing."""


class Metric(Struct, omit_defaults=True, gc=False):
    """A value in its stored unit: it is converted as it is made or decoded."""

    value: float
    unit: Unit
    higher_is_better: bool | None = None
    """Follows from the unit unless it is given, so a metric that has been made has it."""
    spread: Spread | None = None
    """The standard deviation of the samples behind `value`, less spikes, where it is known."""
    count: Count = 1
    """How many samples there were."""

    def __post_init__(self) -> None:
        self.unit, factor = units.conversion(self.unit)
        if self.higher_is_better is None:
            self.higher_is_better = units.HIGHER_IS_BETTER.get(self.unit)
        if self.higher_is_better is None:
            raise ValueError(f"higher_is_better is needed, as the unit {self.unit!r} does not tell")
        self.value *= factor
        if self.spread is not None:
            self.spread *= factor
        if not (math.isfinite(self.value) and math.isfinite(self.spread or 0)):
            raise ValueError("a metric must be a finite number")

    def __str__(self) -> str:
        value = as_figure(self.value)
        if spread := self.spread:
            value += f" ± {spread:,.0f}" if 10 <= spread < 1e15 else f" ± {spread:.2g}"
        return f"{value} {self.unit}"


def as_figure(value: float) -> str:
    """To four digits, or in full where those would need an exponent to reach the units."""
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"


def metric_of(
    samples: Sequence[float],
    unit: str,
    higher_is_better: bool | None = None,
    spread: float | None = None,
    count: int | None = None,
) -> Metric:
    """The median of the samples. `spread` and `count` are for tools that summarise their own."""
    if not samples:
        raise ReportError("there is no value")
    stored_unit = units.conversion(unit).unit
    if not all(map(math.isfinite, samples)):
        raise ReportError("a value is not a finite number")
    if _is_blank(min(samples), stored_unit):
        raise ReportError(f"{min(samples):g} {unit} is not a measurement")
    try:
        if spread is None and len(samples) > 1:
            spread = statistics.stdev(_without_spikes(samples))
        median = statistics.median(samples)
        return Metric(median, unit, higher_is_better, spread, count or len(samples))
    except (ValueError, OverflowError) as error:
        raise ReportError(str(error)) from error


def why_empty(metrics: Mapping[str, Metric]) -> str:
    """Why these metrics are no measurement, or empty text if they are one."""
    for name, metric in metrics.items():
        if _is_blank(metric.value, metric.unit):
            return f"{name}: {metric.value:g} {metric.unit} is not a measurement"
    return "" if metrics else "nothing was measured"


def _without_spikes(samples: Sequence[float]) -> Sequence[float]:
    """A stray sample hardly moves the median, so it must not make the median look uncertain."""
    median = statistics.median(samples)
    reach = _SPIKE * statistics.median(abs(sample - median) for sample in samples)
    if len(samples) < _SAMPLES_TO_TELL_A_SPIKE or not reach:
        return samples
    return [sample for sample in samples if abs(sample - median) <= reach]


def _is_blank(value: float, stored_unit: str) -> bool:
    # Tools write a zero time or rate when they fail. A count or a size can really be zero.
    return value <= 0 and stored_unit in (units.TIME, units.RATE)
