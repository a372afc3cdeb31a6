"""The part of the matrix that some edits can have touched, so that the rest is never expanded."""

from collections.abc import Iterable, Iterator

from benchmarks.matrix.expansion import Matrix
from benchmarks.matrix.matching import Dimension
from benchmarks.matrix.selection import Selection
from catalog.core import entries
from catalog.core.entries import Entry, Kind, Selector
from catalog.core.frozen import Difference

CONFINED: dict[Kind, str] = {
    entries.Model: "models",
    entries.CompileConfig: "compile_configs",
    entries.ExecutionConfig: "execution_configs",
    entries.Device: "devices",
}
"""An edit to one of these touches only the runs that have it. With their selectors' fields."""

Bounds = dict[Kind, Selector]
"""The runs whose entries meet all these selectors. An empty or absent one holds any."""


def reach(old: Matrix, new: Matrix, edits: Iterable[Difference]) -> Selection:
    """Holds each run that an edit touches. `edits` has them both ways, from old and from new."""
    by_runner = new.selection.runners is not None
    bounds = [item for other, entry in edits for item in _bounds(entry, other, by_runner)]
    ids = {}
    for kind in CONFINED:
        if all(item.get(kind) for item in bounds):
            chosen = Dimension([tuple(text for item in bounds for text in item[kind])], 0)
            known = old.catalog.all(kind) + new.catalog.all(kind)
            ids[kind] = frozenset(entry.id for entry in known if chosen.mask(entry))
    return Selection(ids)


def _bounds(entry: Entry, other: Entry | None, by_runner: bool) -> Iterator[Bounds]:
    """Where this version of the entry can act otherwise than the other."""
    if type(entry) in CONFINED:
        yield {type(entry): (entry.id,)}
    elif isinstance(entry, entries.Rule):
        if entry.skip or entry.extra_flags or (entry.runner and by_runner):
            yield _of_selectors(entry.match)
    elif isinstance(entry, entries.Suite):
        kept = other.blocks if isinstance(other, entries.Suite) and other.active else ()
        changed = (block for block in entry.blocks if entry.active and block not in kept)
        yield from map(_of_selectors, changed)
    elif not isinstance(entry, entries.Durations):
        yield {}


def _of_selectors(selectors: object) -> Bounds:
    return {kind: getattr(selectors, field) for kind, field in CONFINED.items()}
