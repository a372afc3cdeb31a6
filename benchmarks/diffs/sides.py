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
    """Both narrowed alike, by names and IDs that either of them knows."""

    def in_either(find: Callable[[Catalog, Any], T], wanted: Any) -> list[T]:
        found, errors = [], []
        for catalog in (new, old):
            try:
                found.append(find(catalog, wanted))
            except NotFoundError as error:
                errors.append(error)
        if not found:
            raise errors[0]
        return found

    def named(name: str) -> list[Selection]:
        return [s for text in filters[name] for s in in_either(Selection.named, {name: [text]})]

    ids = {
        kind: frozenset(entry_id for part in named(name) for entry_id in part.ids[kind])
        for name, kind in KIND_OF_FILTER.items()
        if filters.get(name)
    }
    runners = None
    if filters.get("runner"):
        runners = frozenset(label for part in named("runner") for label in part.runners or ())
    was, now = (matrix_of(catalog).select(Selection(ids, runners)) for catalog in (old, new))
    if run_ids := {found for text in filters.get("run", ()) for found in in_either(_run_id, text)}:
        return lookup.with_ids(was, run_ids), lookup.with_ids(now, run_ids)
    return was, now


def _run_id(catalog: Catalog, text: str) -> str:
    return lookup.id_of(lookup.find(catalog, text, modules=False))
