"""The matrix's filters, applied to stored results."""

from collections.abc import Sequence

from django.db.models import QuerySet

from benchmarks.filters import Filters, selected_matrix
from benchmarks.matrix import Matrix, Selection, lookup
from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.models import Measurement, Series
from benchmarks.questions.resolving import resolve_anywhere
from benchmarks.results.bulk import among
from benchmarks.results.commits import find_commit
from benchmarks.results.stored import ENTRY_COLUMNS
from catalog import store

HELP = {
    "commit": "Only results of this commit. May be repeated.",
    "status": "Only results with this status. May be repeated.",
}


def selected_series(filters: Filters) -> QuerySet[Series]:
    """Filters that a series can answer itself also find the runs that have left the matrix."""
    if not filters.keys() <= {*ENTRY_COLUMNS, "run"}:
        run_ids = (run_id for batch in planned_matrix(filters) for run_id in batch.ids())
        return Series.objects.filter(run_id__in=among(run_ids))
    chosen = Selection.named(store.current(), filters).ids
    columns = filters.keys() & ENTRY_COLUMNS
    conditions = {f"{name}__in": chosen[KIND_OF_FILTER[name]] for name in columns}
    if "run" in filters:
        conditions["run_id__in"] = frozenset(map(_full_id, filters["run"]))
    return Series.objects.filter(**conditions)


def selected_results(
    filters: Filters, commits: Sequence[str] = (), statuses: Sequence[str] = ()
) -> QuerySet[Measurement]:
    results = Measurement.objects.all()
    if filters:
        results = results.filter(series__in=selected_series(filters))
    if commits:
        results = results.filter(commit__in=[find_commit(name) for name in commits])
    return results.filter(status__in=statuses) if statuses else results


def planned_matrix(filters: Filters) -> Matrix:
    """As `selected_matrix`, but `run` may name a run that only its results remember."""
    if "run" not in filters:
        return selected_matrix(filters)
    matrix = selected_matrix({name: texts for name, texts in filters.items() if name != "run"})
    return lookup.with_ids(matrix, set(map(_full_id, filters["run"])))


def _full_id(text: str) -> str:
    if prefix := lookup.as_prefix(text):
        # A range, since an index serves that on both databases.
        series = Series.objects.filter(run_id__range=(prefix, prefix.ljust(64, "f")))
        found = list(series.values_list("run_id", flat=True)[:2])
        if len(found) > 1:
            raise lookup.AmbiguousError.among(prefix, found)
        if found:
            return found[0]
    return str(resolve_anywhere(text, runs_only=True)["id"])
