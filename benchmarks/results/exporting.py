"""Stored results as JSON Lines or CSV, in the order that they arrived."""

import csv
import io
from array import array
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec
import orjson
from django.db.models import QuerySet

from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.models import Measurement
from benchmarks.results.bulk import among
from benchmarks.results.stored import ENTRY_COLUMNS, recorded_with
from catalog import store
from catalog.core.cells import as_text_cell

Row = dict[str, Any]

_RESULT_COLUMNS = (
    *("commit", "commit_time", "id", "name", *ENTRY_COLUMNS, "fingerprint", "status"),
    *("finished_at", "duration_seconds", "host", "tool_versions", "model_hash", "error"),
    "pull_request",
)
_METRIC_COLUMNS = ("metric", "value", "unit", "higher_is_better", "spread", "count")
_PAGE = 2000


def rows_of(results: QuerySet[Measurement]) -> list[Row]:
    """Results as maps, with the present names of their runs' entries."""
    catalog = store.current()
    tables = [catalog.table(KIND_OF_FILTER[name]).by_id for name in ENTRY_COLUMNS]
    extra = [f"series__{name}" for name in ENTRY_COLUMNS]
    return [
        msgspec.to_builtins(result)
        | {
            name: table[entry_id].name if entry_id else None
            for name, table, entry_id in zip(ENTRY_COLUMNS, tables, ids, strict=True)
        }
        for result, ids in recorded_with(results, extra)
    ]


def json_lines(results: QuerySet[Measurement]) -> Iterator[bytes]:
    for rows in _pages(results):
        yield b"".join([orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows])


def csv_table(results: QuerySet[Measurement]) -> Iterator[bytes]:
    """A row for each metric. A failure has one row, with no number in it."""
    yield ",".join((*_RESULT_COLUMNS, *_METRIC_COLUMNS)).encode() + b"\r\n"
    for rows in _pages(results):
        writer = csv.writer(text := io.StringIO())
        for row in rows:
            cells = [_cell(row.get(name)) for name in _RESULT_COLUMNS]
            for figures in _metric_rows(row):
                writer.writerow([*cells, *(_cell(figures.get(name)) for name in _METRIC_COLUMNS)])
        yield text.getvalue().encode()


class Format(NamedTuple):
    write: Callable[[QuerySet[Measurement]], Iterator[bytes]]
    content_type: str


FORMATS = {
    "jsonl": Format(json_lines, "application/x-ndjson"),
    "csv": Format(csv_table, "text/csv; charset=utf-8"),
}


def _pages(results: QuerySet[Measurement]) -> Iterator[list[Row]]:
    """The keys are read at once, so that an import during the stream is wholly in or out."""
    keys = array("q", results.order_by("pk").values_list("pk", flat=True).iterator(50_000))
    for start in range(0, len(keys), _PAGE):
        page = Measurement.objects.filter(pk__in=among(keys[start : start + _PAGE]))
        yield rows_of(page.order_by("pk"))


def _metric_rows(row: Row) -> list[Row]:
    # A metric leaves out its count where that is the default.
    metrics = row.get("metrics", {})
    return [{"metric": name, "count": 1} | figures for name, figures in metrics.items()] or [{}]


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return as_text_cell(value)
    return orjson.dumps(value).decode() if isinstance(value, bool | dict) else value
