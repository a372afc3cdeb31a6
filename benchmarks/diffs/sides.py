"""The filters of a diff, whose names and IDs need only be known to one of its two catalogs."""

from collections.abc import Callable
from typing import Any, TypeVar

from benchmarks.filters import FILTERS, Filters, cuts, expanded, single
from benchmarks.matrix import Matrix, Selection, lookup
from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.snapshots.versions import catalog_named
from catalog.core.entries import Model
from catalog.core.frozen import Catalog
from catalog.core.problems import NotFoundError

T = TypeVar("T")

DIFF_FILTERS = tuple(name for name in FILTERS if name not in ("snapshot", "job", "pin"))
"""The sides are named apart, and a job with its pin belongs to a single catalog."""


def compared_matrices(old: Catalog, new: Catalog, filters: Filters) -> tuple[Matrix, Matrix]:
    """Both narrowed alike."""
    selection = _selection(old, new, filters)
    was, now = (expanded(catalog, selection, filters) for catalog in (old, new))
    if texts := filters.get("run"):
        sides = was.catalog, now.catalog
        run_ids = {run_id for text in texts for run_id in _in_either(*sides, _run_id, text)}
        was, now = lookup.with_ids(was, run_ids), lookup.with_ids(now, run_ids)
    earlier = None if (name := single(filters, "since")) is None else catalog_named(name)
    steps = [list(cuts(side, filters, earlier).values()) for side in (was, now)]
    return _sifted(was, now, steps[0][-1], steps[1][-1]) if steps[0] else (was, now)


def _sifted(was: Matrix, now: Matrix, *parts: Matrix) -> tuple[Matrix, Matrix]:
    """Each side's part as a sieve, lest a run that moves to another shard count as removed."""
    models = frozenset(source.model.id for part in parts for source in part.sources)
    either = Selection({Model: models})
    return was.select(either).sieve(parts[0].sifted), now.select(either).sieve(parts[1].sifted)


def _selection(old: Catalog, new: Catalog, filters: Filters) -> Selection:
    ids = {}
    for name, kind in KIND_OF_FILTER.items():
        if selections := _selections(old, new, filters, name):
            ids[kind] = frozenset(entry_id for part in selections for entry_id in part.ids[kind])
    runners = None
    if selections := _selections(old, new, filters, "runner"):
        runners = frozenset(label for part in selections for label in part.runners or ())
    return Selection(ids, runners)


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
