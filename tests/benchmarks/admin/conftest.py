from datetime import UTC, datetime
from functools import partial

import pytest

from benchmarks.reports.metrics import Metric
from benchmarks.reports.result import Result
from catalog import store
from tests.support.catalogs import runs_of, small, stored
from tests.support.forms import Page
from tests.support.results import record


@pytest.fixture
def ids(db):
    """The small catalog is stored. These are its runs' IDs, by name."""
    stored(small())
    return {run["name"]: run_id for run_id, run in runs_of(store.current()).items()}


@pytest.fixture
def editor(ids, client_with_role):
    return client_with_role("editors")


@pytest.fixture
def visit(editor):
    """`visit("matrix/", model="vision")` is that page, as an editor sees it."""
    return lambda path, **query: Page.at(editor, f"/admin/{path}", **query)


@pytest.fixture
def measure(ids):
    """`measure(name, day, 12.5)` records a latency, or with None a failure."""

    def measure(ids, name, day, latency):
        metrics = {} if latency is None else {"latency": Metric(latency, "ms", False)}
        result = Result(id=ids[name], status="ok" if metrics else "failed", metrics=metrics)
        record([result], f"commit-{day}", datetime(2025, 1, day, tzinfo=UTC))

    return partial(measure, ids)
