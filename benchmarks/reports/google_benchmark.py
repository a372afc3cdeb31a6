"""Google Benchmark's JSON, which `iree-benchmark-module` writes."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from benchmarks.reports import units
from benchmarks.reports.decoding import decode_report
from benchmarks.reports.metrics import LATENCY, Count, Metric, ReportError, metric_of


class _Row(Struct):
    name: str
    run_name: str = ""
    aggregate_name: str = ""
    repetitions: Count = 1
    real_time: float | None = None
    cpu_time: float | None = None
    time_unit: str = "ns"
    error_occurred: bool = False
    error_message: str = ""
    skipped: bool = False
    skip_message: str = ""


class _Report(Struct):
    benchmarks: list[_Row]


def read_google_benchmark(data: bytes) -> dict[str, Metric]:
    """`latency` and `cpu_time`; of several benchmarks, each under `NAME/latency` and so on.

    Raises `ReportError` if a benchmark failed or nothing was measured.
    """
    benchmarks = defaultdict(list)
    for row in decode_report(data, _Report).benchmarks:
        if row.error_occurred or row.skipped:
            raise ReportError(f"{row.name}: {row.error_message or row.skip_message or 'failed'}")
        if row.aggregate_name not in ("BigO", "RMS"):
            benchmarks[row.run_name or row.name].append(row)
    if not benchmarks:
        raise ReportError("nothing was measured")

    metrics = {}
    for name, rows in benchmarks.items():
        prefix = f"{name}/" if len(benchmarks) > 1 else ""
        try:
            metrics[prefix + LATENCY] = _metric(rows, "real_time")
            # Work done on an accelerator can leave the CPU's clock at zero.
            if all(row.cpu_time for row in rows if row.aggregate_name in ("", "median", "mean")):
                metrics[prefix + "cpu_time"] = _metric(rows, "cpu_time")
        except ReportError as error:
            raise ReportError(f"{name}: {error}") from error
    return metrics


def _metric(rows: Sequence[_Row], clock: str) -> Metric:
    times = defaultdict(list)
    for row in rows:
        unit, factor = units.conversion(row.time_unit)
        if unit != units.TIME:
            raise ReportError(f"{row.time_unit!r} is not a unit of time")
        if (time := getattr(row, clock)) is not None:
            times[row.aggregate_name].append(time * factor)
    if repetitions := times[""]:
        return metric_of(repetitions, units.TIME)
    # With --benchmark_report_aggregates_only the summary is all there is.
    return metric_of(
        times["median"] or times["mean"],
        units.TIME,
        spread=next(iter(times["stddev"]), None),
        count=rows[0].repetitions,
    )
