"""Measured durations to the catalog's duration table, which balances shards."""

import math
from collections import defaultdict
from collections.abc import Sequence

from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.models import Series
from benchmarks.results.stored import ENTRY_COLUMNS
from catalog import store
from catalog.core.documents import Draft
from catalog.core.edits import apply
from catalog.core.entries import Durations
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError

TABLE_NAME = "measured"
NOTE = "Updated from measured durations"

_ROUNDS = 50
_SETTLED = 0.002
_SMALLEST, _LARGEST = 1e-6, 1e9


def update_durations(author: store.Author, *, dry_run: bool = False) -> store.Outcome:
    """From each run's latest result. A quick failure says nothing of how long a run takes."""
    timed = Series.objects.filter(latest__duration_seconds__gt=0).exclude(status="failed")
    rows = list(timed.order_by("pk").values_list(*ENTRY_COLUMNS, "latest__duration_seconds"))
    if not rows:
        raise BenchgridError("No run's latest result has a duration. Import some results first.")
    *columns, seconds = zip(*rows, strict=True)
    fitted = dict(zip(ENTRY_COLUMNS, fit_factors(columns, seconds), strict=True))

    def edit(catalog: Catalog) -> Catalog:
        document: dict[str, object] = {"name": TABLE_NAME}
        for column, factors in fitted.items():
            kind = KIND_OF_FILTER[column]
            active = {entry.id for entry in catalog.active(kind)}
            document[kind.section] = {key: factors[key] for key in active & factors.keys()}
        tables = [table for table in catalog.candidates(Durations, TABLE_NAME) if table.active]
        target = tables[0].id if tables else None
        return apply(catalog, [Draft(Durations, document, target, partial=bool(target))])

    return store.write(edit, author, dry_run=dry_run)


def fit_factors(
    columns: Sequence[Sequence[str]], seconds: Sequence[float]
) -> list[dict[str, float]]:
    """For each column, a factor for each of its keys, so that their product is near `seconds`.

    Least squares on the logarithms, a column at a time. Plain averages would blame a model for
    the slow device that it happens to run on.
    """
    residuals = list(map(math.log, seconds))
    members: list[dict[str, list[int]]] = [defaultdict(list) for _ in columns]
    for rows_of, column in zip(members, columns, strict=True):
        for row, key in enumerate(column):
            rows_of[key].append(row)
    logs = [dict.fromkeys(rows_of, 0.0) for rows_of in members]
    for _ in range(_ROUNDS):
        largest = 0.0
        for known, rows_of, column in zip(logs, members, columns, strict=True):
            at = residuals.__getitem__
            shifts = {key: sum(map(at, rows)) / len(rows) for key, rows in rows_of.items()}
            residuals = [rest - shifts[key] for rest, key in zip(residuals, column, strict=True)]
            known.update({key: known[key] + shift for key, shift in shifts.items()})
            largest = max(largest, *map(abs, shifts.values()))
        if largest < _SETTLED:
            break
    return [{key: _factor(log) for key, log in known.items()} for known in logs]


def _factor(log: float) -> float:
    """To three digits, so that the catalog's history shows real changes only."""
    bounded = min(max(log, math.log(_SMALLEST)), math.log(_LARGEST))
    return float(f"{math.exp(bounded):.3g}")
