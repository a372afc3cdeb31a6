"""The runs that one catalog adds, removes and redefines against another.

No run is hashed. Rows are paired once for all sources that share them, modules that no edit can
have reached are passed over, and the others are compared by fingerprint.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from benchmarks.matrix.cache import Memo
from benchmarks.matrix.expansion import Batch, Matrix, matrix_of
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Build, Module, Source
from benchmarks.matrix.pairing import Pairing, Verdict
from benchmarks.matrix.placements import Group
from benchmarks.matrix.selection import Selection
from benchmarks.matrix.uses import paths_read
from catalog.core import entries
from catalog.core.entries import Entry
from catalog.core.frozen import Catalog

VERDICTS: tuple[Verdict, ...] = ("added", "removed", "changed")

# An edit to an entry of these kinds can touch only the runs that have that entry.
_CONFINED = {entries.Model, entries.CompileConfig, entries.ExecutionConfig, entries.Device}
# Templates reach these through other entries, so an edit to one may redefine any run.
_REACHED_INDIRECTLY = (entries.Term, entries.Axis, entries.Backend, entries.Toolchain)
# These decide at most which runs there are, unless a placeholder reads them.
_NOT_FINGERPRINTED = {
    *("description", "tags", "origin", "replaces", "fetch", "ops", "op_dialect", "op_version"),
    *("runner", "timeout_minutes", "compile_runner", "report", "version_command", "probe_command"),
    *("formats", "device_kinds", "architectures", "fallback", "preference"),
}
_CELLS_KEPT = 100_000


class Change(NamedTuple):
    verdict: Verdict
    batch: Batch
    """Of the old matrix for removed runs, and else of the new."""


class _Cell(NamedTuple):
    """One compile config's part of a row, before and after."""

    old: list[tuple[Build, Group]]
    new: list[tuple[Build, Group]]


def changes(old: Matrix, new: Matrix) -> Iterator[Change]:
    """Each matrix's sieves apply to the runs reported from it, not to what is compared."""
    comparison = Comparison(old, new)
    for identity in comparison.identities:
        for verdict, batch in comparison.of(identity):
            kept: Batch | None = batch
            for sieve in (old if verdict == "removed" else new).sieves:
                kept = kept and sieve(kept)
            if kept and kept.group.placements:
                yield Change(verdict, kept)


def departures(old: Catalog, new: Catalog) -> Iterator[Batch]:
    """The removed runs alone, which takes no fingerprints."""
    comparison = Comparison(matrix_of(old), matrix_of(new))
    for identity in comparison.identities:
        yield from comparison.departures_of(identity)


def since(matrix: Matrix, old: Catalog) -> Matrix:
    """The matrix less the runs that `old` has with the same fingerprint, in whatever suite."""
    narrowed = {kind: ids for kind, ids in matrix.selection.ids.items() if kind in _CONFINED}
    both = (matrix_of(catalog).select(Selection(narrowed)) for catalog in (old, matrix.catalog))
    comparison = Comparison(*both)
    latest: dict[Source, dict[Build, list[Group]]] = {}

    def fresh_groups(source: Source) -> dict[Build, list[Group]]:
        if (groups := latest.get(source)) is None:
            groups = defaultdict(list)
            for verdict, (module, group) in comparison.of(_identity(source)):
                if verdict != "removed":
                    groups[module.build].append(group)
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


class Comparison:
    def __init__(self, old: Matrix, new: Matrix) -> None:
        pairs = (*new.catalog.differences(old.catalog), *old.catalog.differences(new.catalog))
        edited = [entry for _, entry in pairs if not isinstance(entry, entries.Durations)]
        confined = _confinement(edited)
        self._old, self._new = old.select(confined), new.select(confined)
        self._olds, self._news = (
            {_identity(source): source for source in matrix.sources}
            for matrix in (self._old, self._new)
        )
        self.identities = list(self._news | self._olds)
        read = old.catalog.derive(paths_read) | new.catalog.derive(paths_read)
        harmless = _NOT_FINGERPRINTED - {step for _, path in read for step in path.split(".")}
        weighty = [(was, now) for was, now in pairs if not (was and _alike(was, now, harmless))]
        self._edited = {entry.id for _, entry in weighty}
        self._anything = any(
            isinstance(entry, _REACHED_INDIRECTLY) and (was or getattr(entry, "typed_options", ()))
            for was, entry in weighty
        )
        self._pairing = Pairing()
        self._rows: dict[object, list[_Cell]] = {}
        self._room = _CELLS_KEPT
        self._settled = Memo(self._is_settled, room=2000)
        self._departed = Memo(_departed, room=2000)

    def of(self, identity: tuple[str, str]) -> Iterator[Change]:
        was, now = self._olds.get(identity), self._news.get(identity)
        for cell in self._cells(was, now):
            before, after = _batches(was, cell.old), _batches(now, cell.new)
            if before and after:
                yield from map(Change._make, self._pairing.compare(before, after))
            else:
                yield from (Change("added" if after else "removed", b) for b in after or before)

    def departures_of(self, identity: tuple[str, str]) -> Iterator[Batch]:
        was = self._olds.get(identity)
        for old, new in self._cells(was, self._news.get(identity)) if was else ():
            remaining = [group for _, group in new]
            gone = [(b, left) for b, group in old if (left := self._departed[group, *remaining])]
            yield from _batches(was, gone)

    def suspect_sources(self) -> Iterator[Source]:
        """Those of the new matrix that may have changes."""
        return (now for key, now in self._news.items() if self._cells(self._olds.get(key), now))

    def _cells(self, was: Source | None, now: Source | None) -> list[_Cell]:
        """The cells of the source's row in which something may differ."""
        untouched = bool(now and not self._anything and self._untouched(now.model, now.config))
        key = (
            was and self._old.index.profiles[was],
            now and self._new.index.profiles[now],
            untouched,
        )
        if (cells := self._rows.get(key)) is None:
            by_config: dict[str, _Cell] = defaultdict(lambda: _Cell([], []))
            for build, group in self._new.row(now) if now else ():
                by_config[key_of(build.config)].new.append((build, group))
            for build, group in self._old.row(was) if was else ():
                by_config[key_of(build.config)].old.append((build, group))
            cells = [cell for cell in by_config.values() if not (untouched and self._same(cell))]
            self._room -= len(cells)
            if self._room > 0:
                self._rows[key] = cells
        return cells

    def _same(self, cell: _Cell) -> bool:
        return len(cell.old) == len(cell.new) and all(
            self._untouched(build.config) and self._settled[before, after]
            for (_, before), (build, after) in zip(cell.old, cell.new, strict=True)
        )

    def _is_settled(self, groups: tuple[Group, Group]) -> bool:
        old, new = groups
        return (
            old.id_tails == new.id_tails
            and [e.extra_flags for e in old.effects] == [e.extra_flags for e in new.effects]
            and all(
                self._untouched(p.execution, p.device, p.input, *(value for _, value in p.axes))
                for p in new.placements
            )
        )

    def _untouched(self, *members: Entry | None) -> bool:
        return self._edited.isdisjoint([entry.id for entry in members if entry])


def _confinement(edited: list[Entry]) -> Selection:
    kinds = {type(entry) for entry in edited}
    return Selection.of(*edited) if len(kinds) == 1 and kinds <= _CONFINED else Selection()


def _alike(was: Entry, now: Entry, apart_from: set[str]) -> bool:
    fields = (name for name in now.__struct_fields__ if name not in apart_from)
    return all(getattr(was, name) == getattr(now, name) for name in fields)


def _identity(source: Source) -> tuple[str, str]:
    return source.model.key, key_of(source.config)


def _batches(source: Source | None, cells: Iterable[tuple[Build, Group]]) -> list[Batch]:
    batches: list[Batch] = []
    for build, group in cells:
        assert source
        shared = batches and batches[-1].module.build is build
        batches.append(Batch(batches[-1].module if shared else Module(source, build), group))
    return batches


def _departed(groups: tuple[Group, ...]) -> Group:
    old, *new = groups
    remaining = {tail for group in new for tail in group.id_tails}
    return old.pick(i for i, tail in enumerate(old.id_tails) if tail not in remaining)
