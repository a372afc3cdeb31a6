"""The runs that one catalog adds, removes and redefines against another. None is hashed."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.matrix.cache import Memo
from benchmarks.matrix.changes.comparison import Comparison, Fates, identity_of
from benchmarks.matrix.changes.pairing import Verdict
from benchmarks.matrix.changes.reach import CONFINED
from benchmarks.matrix.expansion import Batch, Matrix, matrix_of
from benchmarks.matrix.modules import Build, Module, Source
from benchmarks.matrix.placements import Group
from benchmarks.matrix.selection import Selection
from benchmarks.matrix.stretches import Stretch
from catalog.core import entries
from catalog.core.frozen import Catalog

VERDICTS: tuple[Verdict, ...] = ("added", "removed", "changed")
WORDS: dict[str, str] = {"added": "added", "removed": "removed", "changed": "redefined"}
"""Each verdict in previews and the admin, where it is entries that are changed."""


class Change(NamedTuple):
    verdict: Verdict
    batch: Batch
    """Of the old matrix for removed runs, and else of the new."""


class RowChange(NamedTuple):
    """The changes to the runs of one model with one import config."""

    was: Source | None
    now: Source | None
    fates: Fates

    def source(self, verdict: Verdict) -> Source:
        source = self.was if verdict == "removed" else self.now
        assert source
        return source

    def changes(self) -> Iterator[Change]:
        for verdict, build, group in self.fates.cells:
            yield Change(verdict, Batch(Module(self.source(verdict), build), group))


def row_changes(old: Matrix, new: Matrix) -> Iterator[RowChange]:
    """Each matrix's sieves apply to the runs reported from it, not to what is compared."""

    def sifted(row: RowChange) -> Iterator[tuple[Verdict, Batch]]:
        for verdict, batch in row.changes():
            if kept := (old if verdict == "removed" else new).sifted(batch):
                yield verdict, kept

    comparison = Comparison(old, new)
    for identity in comparison.identities:
        row = RowChange(*comparison.sources(identity), comparison.fates(identity))
        if old.sieves or new.sieves:
            row = row._replace(fates=Fates(sifted(row)))
        if row.fates.cells:
            yield row


def changes(old: Matrix, new: Matrix) -> Iterator[Change]:
    for row in row_changes(old, new):
        yield from row.changes()


def count_changes(old: Matrix, new: Matrix) -> Counter[Verdict]:
    return sum((row.fates.counts for row in row_changes(old, new)), Counter())


def departures(old: Catalog, new: Catalog) -> Iterator[tuple[Source, Stretch]]:
    """The removed runs alone, which takes no fingerprints."""
    comparison = Comparison(matrix_of(old), matrix_of(new))
    for identity in comparison.identities:
        yield from comparison.departures_of(identity)


def since(matrix: Matrix, old: Catalog) -> Matrix:
    """The matrix less the runs that `old` has with the same fingerprint, in whatever suite."""
    narrowed = {kind: ids for kind, ids in matrix.selection.ids.items() if kind in CONFINED}
    both = (matrix_of(catalog).select(Selection(narrowed)) for catalog in (old, matrix.catalog))
    comparison = Comparison(*both)
    latest: dict[Source, dict[Build, list[Group]]] = {}  # One source: batches come in order.

    def fresh_groups(source: Source) -> dict[Build, list[Group]]:
        """The placements that were added or redefined, for each of the source's builds."""
        if (groups := latest.get(source)) is None:
            groups = defaultdict(list)
            for verdict, build, group in comparison.fates(identity_of(source)).cells:
                if verdict != "removed":
                    groups[build].append(group)
            latest.clear()
            latest[source] = groups
        return groups

    def pick(key: tuple[Group, ...]) -> Group:
        group, *fresh = key
        tails = {tail for part in fresh for tail in part.id_tails}
        return group.pick(i for i, tail in enumerate(group.id_tails) if tail in tails)

    picked = Memo(pick, room=1000)  # Modules that share a group share its encoding too.

    def sieve(batch: Batch) -> Batch | None:
        fresh = fresh_groups(batch.module.source).get(batch.module.build)
        return Batch(batch.module, picked[batch.group, *fresh]) if fresh else None

    models = frozenset(source.model.id for source in comparison.suspect_sources())
    return matrix.select(Selection({entries.Model: models})).sieve(sieve)
