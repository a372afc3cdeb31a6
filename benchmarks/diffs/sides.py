"""The filters of a diff, whose names and IDs need only be known to one of its two catalogs."""

from collections.abc import Callable
from typing import Any, TypeVar

from benchmarks.filters import Filters
from benchmarks.matrix import Matrix, Selection, lookup, matrix_of
from benchmarks.matrix.selection import KIND_OF_FILTER
from catalog.core.frozen import Catalog
from catalog.core.problems import NotFoundError

T = TypeVar("T")


def compared_matrices(old: Catalog, new: Catalog, filters: Filters) -> tuple[Matrix, Matrix]:
    """Both narrowed alike."""
    ids = {}
    for name, kind in KIND_OF_FILTER.items():
        if selections := _selections(old, new, filters, name):
            ids[kind] = frozenset(entry_id for part in selections for entry_id in part.ids[kind])
    runners = None
    if selections := _selections(old, new, filters, "runner"):
        runners = frozenset(label for part in selections for label in part.runners or ())
    was, now = (matrix_of(catalog).select(Selection(ids, runners)) for catalog in (old, new))
    if not (texts := filters.get("run")):
        return was, now
    run_ids = {run_id for text in texts for run_id in _in_either(old, new, _run_id, text)}
    return lookup.with_ids(was, run_ids), lookup.with_ids(now, run_ids)


def _selections(old: Catalog, new: Catalog, filters: Filters, name: str) -> list[Selection]:
    """What each value of one filter selects, in each catalog that knows it."""
    return [
        selection
        for text in filters.get(name, ())
        for selection in _in_either(old, new, Selection.named, {name: [text]})
    ]


def _in_either(
    old: Catalog, new: Catalog, find: Callable[[Catalog, Any], T], wanted: Any
) -> list[T]:
    """Where neither has it, the error is the new catalog's."""
    found, errors = [], []
    for catalog in (new, old):
        try:
            found.append(find(catalog, wanted))
        except NotFoundError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return found


def _run_id(catalog: Catalog, text: str) -> str:
    return lookup.id_of(lookup.find(catalog, text, modules=False))
