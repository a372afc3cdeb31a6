"""Two matrices side by side, one source's row at a time.

Cells that no edit can have reached are passed over, and the fates of the others are worked out
once for all sources that differ from their old selves in the same way.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from benchmarks.matrix.cache import Memo
from benchmarks.matrix.changes.pairing import Pairing, Verdict
from benchmarks.matrix.changes.reach import reach
from benchmarks.matrix.expansion import GROUP_SIZE, Batch, Matrix
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Build, Module, Source
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.stretches import Stretch, stretches
from benchmarks.matrix.uses import paths_read
from catalog.core import entries
from catalog.core.entries import Entry

# Templates reach these through other entries, so an edit to one may redefine any run.
_REACHED_INDIRECTLY = (entries.Term, entries.Axis, entries.Backend, entries.Toolchain)
# These decide at most which runs there are, unless a placeholder reads them.
_NOT_FINGERPRINTED = {
    *("description", "tags", "origin", "replaces", "fetch", "ops", "op_dialect", "op_version"),
    *("runner", "timeout_minutes", "compile_runner", "report", "version_command", "probe_command"),
    *("formats", "device_kinds", "architectures", "fallback", "preference"),
}
_CELLS_KEPT = 100_000


class Fates:
    """What becomes of a row's runs. Like sources share one."""

    def __init__(self, changes: Iterable[tuple[Verdict, Batch]]) -> None:
        self.cells = [(verdict, module.build, group) for verdict, (module, group) in changes]
        self.counts: Counter[Verdict] = Counter()
        for verdict, _, group in self.cells:
            self.counts[verdict] += len(group)

    @cached_property
    def stretches(self) -> dict[Verdict, list[Stretch]]:
        """For hashing the IDs."""
        return {
            wanted: list(stretches(((b, g) for v, b, g in self.cells if v == wanted), GROUP_SIZE))
            for wanted in self.counts
        }


class _Cell(NamedTuple):
    """One compile config's part of a row, before and after."""

    old: list[tuple[Build, Group]]
    new: list[tuple[Build, Group]]


class _Row:
    """The cells that may differ, and their fates for each way in which a source has changed."""

    def __init__(self, cells: list[_Cell], untouched: bool) -> None:
        self.cells = cells
        self.untouched = untouched
        """Whether no edit has reached the sources that have this row."""
        self.fates: dict[object, Fates] = {}

    @cached_property
    def builds(self) -> list[tuple[Build, Build]]:
        """An old and a new one for each pair of toolchains that meet in a cell."""
        pairs = (pair for cell in self.cells for pair in product(cell.old, cell.new))
        return list({(was.reads, now.reads): (was, now) for (was, _), (now, _) in pairs}.values())

    @cached_property
    def departed(self) -> list[Stretch]:
        """The old runs that the new row lacks."""
        gone = []
        for old, new in self.cells:
            remaining = set().union(*(group.id_tails for _, group in new))
            for build, group in old:
                if left := group.split(map(remaining.__contains__, group.id_tails)).get(False):
                    gone.append((build, left))
        return list(stretches(gone, GROUP_SIZE))


class Comparison:
    """Sources are matched by `identity_of`, since each matrix has objects of its own."""

    def __init__(self, old: Matrix, new: Matrix) -> None:
        pairs = (*new.catalog.differences(old.catalog), *old.catalog.differences(new.catalog))
        confined = reach(old, new, pairs)
        self._old, self._new = old.select(confined), new.select(confined)
        self._olds, self._news = (
            {identity_of(source): source for source in matrix.sources}
            for matrix in (self._old, self._new)
        )
        self.identities = list(self._news | self._olds)
        read = old.catalog.derive(paths_read) | new.catalog.derive(paths_read)
        harmless = _NOT_FINGERPRINTED - {step for _, path in read for step in path.split(".")}
        # The edits that can alter a fingerprint.
        defining = [(was, now) for was, now in pairs if not (was and _alike(was, now, harmless))]
        self._edited = {entry.id for _, entry in defining}
        self._reaches_every_run = any(
            isinstance(entry, _REACHED_INDIRECTLY) and (was or getattr(entry, "typed_options", ()))
            for was, entry in defining
        )
        self._pairing = Pairing()
        self._rows: dict[object, _Row] = {}
        self._room = _CELLS_KEPT
        self._settled = Memo(self._is_settled, room=2000)
        self._unedited: Memo[Placement, bool] = Memo(lambda item: self._untouched(*item.entries))

    def sources(self, identity: tuple[str, str]) -> tuple[Source | None, Source | None]:
        return self._olds.get(identity), self._news.get(identity)

    def fates(self, identity: tuple[str, str]) -> Fates:
        was, now = self.sources(identity)
        row = self._row(was, now)
        key: object = None
        if was and now:
            key = tuple(_relation(was, now, pair, row.untouched) for pair in row.builds)
        if (fates := row.fates.get(key)) is None:
            fates = Fates(change for cell in row.cells for change in self._compare(was, now, cell))
            if self._has_room(len(fates.cells)):
                row.fates[key] = fates
        return fates

    def departures_of(self, identity: tuple[str, str]) -> list[tuple[Source, Stretch]]:
        was, now = self.sources(identity)
        return [(was, stretch) for stretch in self._row(was, now).departed] if was else []

    def suspect_sources(self) -> Iterator[Source]:
        """Those of the new matrix that may have changes."""
        return (now for key, now in self._news.items() if self._row(*self.sources(key)).cells)

    def _compare(
        self, was: Source | None, now: Source | None, cell: _Cell
    ) -> Iterable[tuple[Verdict, Batch]]:
        before, after = _batches(was, cell.old), _batches(now, cell.new)
        if before and after:
            return self._pairing.compare(before, after)
        return [("added" if after else "removed", batch) for batch in after or before]

    def _has_room(self, cells: int) -> bool:
        """Whether so many more cells may be cached. Asking uses the room up."""
        self._room -= cells
        return self._room > 0

    def _row(self, was: Source | None, now: Source | None) -> _Row:
        """The cells of the source's row in which something may differ."""
        untouched = bool(
            now and not self._reaches_every_run and self._untouched(now.model, now.config)
        )
        key = (
            was and self._old.index.profiles[was],
            now and self._new.index.profiles[now],
            untouched,
        )
        if (row := self._rows.get(key)) is None:
            by_config: dict[str, _Cell] = defaultdict(lambda: _Cell([], []))
            for build, group in self._new.row(now) if now else ():
                by_config[key_of(build.config)].new.append((build, group))
            for build, group in self._old.row(was) if was else ():
                by_config[key_of(build.config)].old.append((build, group))
            cells = [cell for cell in by_config.values() if not (untouched and self._same(cell))]
            row = _Row(cells, untouched)
            if self._has_room(len(cells)):
                self._rows[key] = row
        return row

    def _same(self, cell: _Cell) -> bool:
        return len(cell.old) == len(cell.new) and all(
            self._untouched(build.config) and self._settled[before, after]
            for (_, before), (build, after) in zip(cell.old, cell.new, strict=True)
        )

    def _is_settled(self, groups: tuple[Group, Group]) -> bool:
        """Whether both hold the same placements, defined as before."""
        old, new = groups
        return (
            old.id_tails == new.id_tails
            and [e.extra_flags for e in old.effects] == [e.extra_flags for e in new.effects]
            and all(map(self._unedited.__getitem__, new.placements))
        )

    def _untouched(self, *members: Entry | None) -> bool:
        return self._edited.isdisjoint([entry.id for entry in members if entry])


def _alike(was: Entry, now: Entry, apart_from: set[str]) -> bool:
    fields = (name for name in now.__struct_fields__ if name not in apart_from)
    return all(getattr(was, name) == getattr(now, name) for name in fields)


def identity_of(source: Source) -> tuple[str, str]:
    return source.model.key, key_of(source.config)


def _relation(
    before: Source, after: Source, builds: tuple[Build, Build], untouched: bool
) -> object:
    """All that a comparison of two modules takes from their sources."""
    was = before.imported_for(builds[0])
    if untouched and builds[0].reads.alike(builds[1].reads):
        return was.shape
    now = after.imported_for(builds[1])
    old, new = was.masked, now.masked
    differing = tuple([hole for hole, text in new.texts.items() if old.texts.get(hole) != text])
    return was.digest == now.digest, was.shape, now.shape, differing


def _batches(source: Source | None, cells: Iterable[tuple[Build, Group]]) -> list[Batch]:
    batches: list[Batch] = []
    for build, group in cells:
        assert source
        shared = batches and batches[-1].module.build is build
        batches.append(Batch(batches[-1].module if shared else Module(source, build), group))
    return batches
