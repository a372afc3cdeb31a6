import json

import pytest

from benchmarks.reports.formats import read_report
from benchmarks.reports.metrics import Metric, ReportError
from catalog.core.entries import MetricPaths


def own(**metrics):
    return read_report(json.dumps({"metrics": metrics}).encode(), "benchgrid")


def google(*rows):
    rows = [{"name": "BM", "time_unit": "us", **row} for row in rows]
    return read_report(json.dumps({"benchmarks": rows}, indent=1).encode(), "google-benchmark")


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("s", Metric(2000, "ms", False)),
        ("µs", Metric(0.002, "ms", False)),
        (" MS ", Metric(2, "ms", False)),
        ("MiB", Metric(2 * 1024 * 1024, "B", False)),
        ("FPS", Metric(2, "1/s", True)),
        ("MB/s", Metric(2e6, "B/s", True)),
    ],
)
def test_a_known_unit_is_converted_and_gives_the_direction(unit, expected):
    assert own(m={"value": 2, "unit": unit}) == {"m": expected}


def test_samples_give_median_spread_and_count():
    assert own(m={"samples": [1, 3, 2], "unit": "s"}) == {"m": Metric(2000, "ms", False, 1000, 3)}


def test_a_count_may_be_zero_and_keeps_its_unit():
    metric = own(m={"value": 0, "unit": "ops", "higher_is_better": False})["m"]
    assert (metric.value, metric.unit) == (0, "ops")


@pytest.mark.parametrize(
    ("reading", "cause"),
    [
        ({"value": 0, "unit": "ms"}, "not a measurement"),
        ({"samples": [2, 0, 2], "unit": "ms"}, "not a measurement"),
        ({"samples": [], "unit": "ms"}, "no value"),
        ({"value": "nan", "unit": "ms"}, "finite"),
        ({"value": 1e308, "unit": "s"}, "finite"),
        ({"value": 1, "unit": "Mb"}, "higher_is_better is needed"),
        ({"value": 1, "unit": "ms", "higher_is_beter": True}, "unknown field"),
        ({"value": 1}, "unit"),
    ],
)
def test_a_bad_reading_is_refused_with_its_name_and_cause(reading, cause):
    with pytest.raises(ReportError, match=f"^speed: .*{cause}"):
        own(speed=reading)


@pytest.mark.parametrize("format", ["benchgrid", "google-benchmark", "json"])
@pytest.mark.parametrize(
    "data",
    [b"", b"{", b"[]", b'{"metrics": {}, "benchmarks": []}', b"\xff", b"[" * 100_000],
    ids=range(6),
)
def test_a_report_without_a_measurement_is_an_error(format, data):
    with pytest.raises(ReportError):
        read_report(data, format, {"m": MetricPaths(path="x", unit="ms")})


def test_paths_reach_through_lists_dotted_keys_and_numbers_as_text():
    report = b'{"runs": [{"p99.9 (us)": "1500", "sd": 20, "n": "7"}]}'
    paths = {
        "m": MetricPaths(path="runs.0.p99.9 (us)", unit="us", spread="runs.0.sd", count="runs.0.n")
    }
    assert read_report(report, "json", paths) == {"m": Metric(1.5, "ms", False, 0.02, 7)}


def test_a_missing_path_suggests_what_is_there():
    with pytest.raises(ReportError, match="Did you mean 'median_ms'"):
        read_report(
            b'{"a": {"median_ms": 1}}', "json", {"m": MetricPaths(path="a.median", unit="ms")}
        )


def test_google_benchmark_aggregates_are_not_counted_as_repetitions():
    repetitions = [{"real_time": time} for time in (1000, 3000, 2000)]
    summary = {"name": "BM_cv", "run_name": "BM", "aggregate_name": "cv", "real_time": float("nan")}
    assert google(*repetitions, summary) == {"latency": Metric(2, "ms", False, 1, 3)}


def test_google_benchmark_aggregates_alone_are_enough():
    times = {"mean": 5000, "median": 4000, "stddev": 500}
    rows = [{"aggregate_name": name, "real_time": t, "repetitions": 9} for name, t in times.items()]
    assert google(*rows) == {"latency": Metric(4, "ms", False, 0.5, 9)}


def test_several_google_benchmarks_stay_apart():
    metrics = google({"name": "a", "real_time": 1, "cpu_time": 1}, {"name": "b", "real_time": 2})
    assert list(metrics) == ["a/latency", "a/cpu_time", "b/latency"]


def test_a_failed_google_benchmark_gives_its_message():
    with pytest.raises(ReportError, match="type mismatch"):
        google({"real_time": 0, "error_occurred": True, "error_message": "type mismatch"})


@pytest.mark.parametrize(
    ("format", "report"),
    [
        ("benchgrid", '{"loss":NaN,"metrics":{"latency":{"value":2,"unit":"ms"}}}'),
        ("google-benchmark", '{"benchmarks":[{"name":"a","real_time":2e6,"rate":-Infinity}]}'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_figure_that_is_not_read_may_be_no_number(format, report, encoding):
    assert read_report(report.encode(encoding), format)["latency"].value == 2
