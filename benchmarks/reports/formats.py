"""Reads a tool's report in the format that its toolchain declares."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from benchmarks.reports.decoding import decode_report
from benchmarks.reports.google_benchmark import read_google_benchmark
from benchmarks.reports.metrics import (
    Count,
    Metric,
    MetricName,
    ReportError,
    Spread,
    Unit,
    metric_of,
)
from catalog.core.entries import MetricPaths
from catalog.core.problems import suggest

T = TypeVar("T")


class _Reading(Struct, forbid_unknown_fields=True):
    """A metric as a tool writes it in the format `benchgrid`."""

    unit: Unit
    value: float | None = None
    samples: list[float] = []
    higher_is_better: bool | None = None
    spread: Spread | None = None
    count: Count | None = None

    def metric(self) -> Metric:
        if self.value is not None and self.samples:
            raise ReportError("give value or samples, not both")
        samples = self.samples if self.value is None else [self.value]
        return metric_of(samples, self.unit, self.higher_is_better, self.spread, self.count)


class _Readings(Struct):
    metrics: dict[MetricName, Any]


def read_report(
    data: bytes, format: str, paths: Mapping[str, MetricPaths] | None = None
) -> dict[str, Metric]:
    """The report's metrics. Raises `ReportError` unless it holds a real measurement."""
    match format:
        case "google-benchmark":
            return read_google_benchmark(data)
        case "benchgrid":
            readings = decode_report(data, _Readings).metrics
            return _each(readings, lambda reading: _convert(reading, _Reading).metric())
        case "json":
            document = decode_report(data, object)
            return _each(paths or {}, lambda where: _pick(document, where))
    raise ReportError(f"unknown report format {format!r}")


def _each(sources: Mapping[str, T], read: Callable[[T], Metric]) -> dict[str, Metric]:
    if not sources:
        raise ReportError("nothing was measured")
    metrics = {}
    for name, source in sources.items():
        try:
            metrics[name] = read(source)
        except ReportError as error:
            raise ReportError(f"{name}: {error}") from error
    return metrics


def _pick(document: object, where: MetricPaths) -> Metric:
    found = _follow(document, where.path)
    reading = {
        "samples": found if isinstance(found, list) else [found],
        "unit": where.unit,
        "higher_is_better": where.higher_is_better,
        "spread": _follow(document, where.spread) if where.spread else None,
        "count": _follow(document, where.count) if where.count else None,
    }
    return _convert(reading, _Reading).metric()


def _follow(node: object, path: str) -> object:
    if isinstance(node, list):
        node = {str(index): item for index, item in enumerate(node)}
    children = node if isinstance(node, dict) else {}
    if path in children:
        return children[path]
    # A key may itself hold dots, so the longest one that fits is taken.
    keys = [key for key in children if path.startswith(f"{key}.")]
    if not keys:
        raise ReportError(f"{path!r} is not in the report.{suggest(path, children)}")
    key = max(keys, key=len)
    return _follow(children[key], path.removeprefix(f"{key}."))


def _convert(value: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise ReportError(str(error)) from error
