"""One walk over the matrix's distinct rows and groups, which visits no run."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import or_

from benchmarks.findings.unset import Suspects
from benchmarks.matrix import Batch, matrix_of
from benchmarks.matrix.index import Index
from benchmarks.matrix.modules import Build, Module, Source
from benchmarks.matrix.placements import Group
from benchmarks.matrix.rows import Row, shared_rows, skipped_from
from benchmarks.matrix.uses import Use
from catalog.core.entries import Entry
from catalog.core.frozen import Catalog


class Survey:
    def __init__(self, catalog: Catalog) -> None:
        matrix = matrix_of(catalog)
        self.matching = matrix.index.matching
        self.selected = {entry.id for entry in _selected(matrix.index) if entry}
        """The IDs of the entries that a block selects."""
        self.running: set[str] = set()
        """The IDs of those that are in a run."""
        self.builds: dict[Build, int] = defaultdict(int)
        """Those that have runs, with the bits of the blocks and rules that hold one of them."""
        self.unset: list[tuple[Use, str]] = []
        """Each placeholder that some run leaves unset, with the name of one such run."""
        self._suspects = Suspects(catalog, self.matching)
        self._placed: set[bytes] = set()

        for sources, row in shared_rows(matrix):
            self._walk_row(sources, row)
        self._note_running(*(build.config for build in self.builds))
        self.yielding = reduce(or_, self.builds.values(), 0)
        """The bits of the blocks and rules that hold a run."""
        skipped = (group for _, row in shared_rows(skipped_from(matrix)) for _, group in row)
        self.skipping = reduce(or_, map(_holders, skipped), 0)
        """The bits of those that hold a skipped run."""

    def _walk_row(self, sources: list[Source], row: Row) -> None:
        suspects, has_runs = self._suspects, False
        suspected = reduce(or_, map(suspects.of_source, sources))
        for build, group in row:
            has_runs = True
            self.builds[build] |= _holders(group)
            if not self._placed.issuperset(group.id_tails):
                self._placed.update(group.id_tails)
                self._note_running(*(e for item in group.placements for e in item.entries))
            if bits := suspected & suspects.open & suspects.of_build(build):
                self._report_unset(bits & suspects.of_group(group), sources, build, group)
        if has_runs:
            self._note_running(*(e for source in sources for e in (source.model, source.config)))

    def _report_unset(self, bits: int, sources: list[Source], build: Build, group: Group) -> None:
        """Names, for each bit, one run of these modules that leaves its placeholder unset."""
        suspects = self._suspects
        for bit, use in suspects.close(bits):
            source = next(item for item in sources if suspects.of_source(item) & bit)
            leaving = (i for i, left in enumerate(suspects.of_placements(group)) if left & bit)
            (name,) = Batch(Module(source, build), group).pick([next(leaving)]).names()
            self.unset.append((use, name))

    def _note_running(self, *members: Entry | None) -> None:
        self.running.update(entry.id for entry in members if entry)


def _holders(group: Group) -> int:
    """The bits of the blocks and rules that hold one of its runs."""
    if (bits := group.cache.get(_holders)) is None:
        masks = [placement.mask for placement in group.placements]
        bits = group.cache[_holders] = group.mask & reduce(or_, masks)
    return bits


def _selected(index: Index) -> Iterator[Entry | None]:
    yield from (entry for source in index.sources for entry in (source.model, source.config))
    yield from (build.config for build in index.builds)
    yield from (pair[0] for pair in (*index.executions, *index.devices, *index.inputs))
    yield from (value for _, choices in index.axes for value, _ in choices)
