"""Runs in lots of about equal size, for those who hash their IDs by the million."""

from collections.abc import Iterable, Iterator
from itertools import repeat

from benchmarks.matrix import ids
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.placements import Group


class Stretch:
    """Consecutive cells of a row, all of one toolchain. Sources that share the row share this."""

    def __init__(self, cells: Iterable[tuple[Build, Group]]) -> None:
        self.cells = tuple(cells)
        self.module_tails = [build.id_tail for build, _ in self.cells]
        self.run_tails: list[bytes] = []
        self.cell_numbers: list[int] = []
        """For each run."""
        for number, (_, group) in enumerate(self.cells):
            self.run_tails += group.id_tails
            self.cell_numbers += [number] * len(group.id_tails)

    def __len__(self) -> int:
        return len(self.run_tails)

    def ids(self, source: Source) -> tuple[list[bytes], list[bytes]]:
        """The module ID of each cell, and the ID of each run."""
        module_ids = ids.in_bulk(repeat(ids.HEAD + source.id.encode()), self.module_tails)
        heads = [ids.HEAD + module_id for module_id in module_ids]
        return module_ids, ids.in_bulk(map(heads.__getitem__, self.cell_numbers), self.run_tails)


def stretches(row: Iterable[tuple[Build, Group]], size: int) -> Iterator[Stretch]:
    """Each ends once it has `size` runs, or where the toolchain changes."""
    cells: list[tuple[Build, Group]] = []
    runs = 0
    for build, group in row:
        if cells and (runs >= size or build.reads is not cells[0][0].reads):
            yield Stretch(cells)
            cells, runs = [], 0
        cells.append((build, group))
        runs += len(group.placements)
    if cells:
        yield Stretch(cells)
