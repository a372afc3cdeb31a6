"""Results for tests to record."""

from datetime import UTC, datetime, timedelta

from benchmarks.reports.metrics import Metric
from benchmarks.reports.result import Result, result_line
from benchmarks.results.arrivals import Arrival, arrival_of
from benchmarks.results.commits import commit_name
from benchmarks.results.recording import record_all
from benchmarks.results.spool import Spool
from catalog import store
from tests.support.catalogs import runs_of

START = datetime(2025, 3, 1, tzinfo=UTC)


def stored_runs():
    """The records of the stored catalog's runs, in the matrix's order."""
    return list(runs_of(store.current()).values())


def measured(run, latency=10.0, *, hour=0, spread=None, count=1, **fields):
    """A result of a run's record. With a latency of None, it is a failure."""
    metrics = {} if latency is None else {"latency": Metric(latency, "ms", False, spread, count)}
    defaults = {
        "id": run["id"],
        "fingerprint": run["fingerprint"],
        "status": "ok" if metrics else "failed",
        "metrics": metrics,
        "finished_at": START + timedelta(hours=hour),
    }
    return Result(**defaults | fields)


def record(results, commit, commit_time=None):
    arrivals = (arrival_of(result, commit_name(commit), commit_time) for result in results)
    return record_all(Spool(Arrival, arrivals), "tester", "results.jsonl")


def lines_of(results):
    return b"".join(map(result_line, results))
