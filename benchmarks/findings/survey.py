"""One walk over the matrix's distinct rows and groups, which visits no run."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from benchmarks.findings.unset import Suspects
from benchmarks.matrix import matrix_of
from benchmarks.matrix.index import Index
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.placements import Group
from benchmarks.matrix.rows import Row, shared_rows, skipped_from
from benchmarks.matrix.uses import Use
from catalog.core.entries import Entry
from catalog.core.frozen import Catalog


class Survey:
    def __init__(self, catalog: Catalog) -> None:
        matrix = matrix_of(catalog)
        self.matching = matrix.index.matching
        self.yielding = 0
        """The bits of the blocks and rules that hold a run."""
        self.skipping = 0
        """The bits of those that hold a skipped run."""
        self.selected = {entry.id for entry in _selected(matrix.index) if entry}
        """The IDs of the entries that a block selects."""
        self.running: set[str] = set()
        """The IDs of those that are in a run."""
        self.unset: list[tuple[Use, str]] = []
        """Each placeholder that some run leaves unset, with the name of one such run."""
        self._suspects = Suspects(catalog, self.matching)
        self._placed: set[bytes] = set()

        for sources, row in shared_rows(matrix):
            self._walk_row(sources, row)
        for sources, row in shared_rows(skipped_from(matrix)):
            for build, group in row:
                self.skipping |= sources[0].mask & build.mask & _any_mask(group)

    def _walk_row(self, sources: list[Source], row: Row) -> None:
        suspects, builds = self._suspects, set()
        suspected = reduce(or_, map(suspects.of_source, sources))
        for build, group in row:
            builds.add(build)
            # A group belongs to one combination of blocks and rules, whichever modules share it.
            mask = sources[0].mask & build.mask
            if self not in group.cache:
                group.cache[self] = None
                self._visit(group, mask)
            if bits := suspected & suspects.open & suspects.of_build(build):
                self._report_unset(bits & self._left_unset(group, mask), sources, build, group)
        if builds:
            self._note_running(*(build.config for build in builds))
            self._note_running(
                *(entry for source in sources for entry in (source.model, source.config))
            )

    def _visit(self, group: Group, module_mask: int) -> None:
        self.yielding |= module_mask & _any_mask(group)
        if not self._placed.issuperset(group.id_tails):
            self._placed.update(group.id_tails)
            for item in group.placements:
                self._note_running(*item.entries)

    def _left_unset(self, group: Group, module_mask: int) -> int:
        """The suspects that some placement of the group leaves unset."""
        if (bits := group.cache[self]) is None:
            each = (self._suspects.of_placement(item, module_mask) for item in group.placements)
            bits = group.cache[self] = reduce(or_, each)
        return bits

    def _report_unset(self, bits: int, sources: list[Source], build: Build, group: Group) -> None:
        """Names, for each bit, one run of these modules that leaves its placeholder unset."""
        suspects, mask = self._suspects, sources[0].mask & build.mask
        for bit, use in suspects.close(bits):
            source = next(item for item in sources if suspects.of_source(item) & bit)
            placement = next(p for p in group.placements if suspects.of_placement(p, mask) & bit)
            self.unset.append((use, source.name + build.name + placement.name))

    def _note_running(self, *members: Entry | None) -> None:
        self.running.update(entry.id for entry in members if entry)


def _any_mask(group: Group) -> int:
    if (mask := group.cache.get(_any_mask)) is None:
        mask = group.cache[_any_mask] = reduce(or_, [item.mask for item in group.placements])
    return mask


def _selected(index: Index) -> Iterator[Entry | None]:
    yield from (entry for source in index.sources for entry in (source.model, source.config))
    yield from (build.config for build in index.builds)
    yield from (pair[0] for pair in (*index.executions, *index.devices, *index.inputs))
    yield from (value for _, choices in index.axes for value, _ in choices)
