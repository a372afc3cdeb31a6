"""A matrix by its distinct rows, for sums that need not visit each source, let alone each run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from benchmarks.matrix.expansion import Matrix, matrix_of
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.placements import Group
from benchmarks.matrix.selection import Selection
from catalog.core.entries import Model
from catalog.core.frozen import Catalog

Row = Iterable[tuple[Build, Group]]


def row_key(matrix: Matrix, source: Source) -> object:
    """Equal for sources that have the same row. A sieve may treat each source differently."""
    return source if matrix.sieves else matrix.index.profiles[source]


def shared_rows(matrix: Matrix) -> Iterator[tuple[list[Source], Row]]:
    """Each distinct row, with the sources that have it."""
    alike: dict[object, list[Source]] = defaultdict(list)
    for source in matrix.sources:
        alike[row_key(matrix, source)].append(source)
    for sources in alike.values():
        if matrix.sieves:
            yield (
                sources,
                [(module.build, group) for module, group in matrix.batches_of(sources[0])],
            )
        else:
            yield sources, matrix.row(sources[0])


def skipped_from(matrix: Matrix) -> Matrix:
    """The runs that skip rules take out of the selection. A sieve selects among the others only."""
    if matrix.sieves or not matrix.index.matching.skip_bits:
        return matrix.select(Selection({Model: frozenset()}))
    if matrix is matrix_of(matrix.catalog):
        return matrix.catalog.derive(_all_skipped)
    return matrix.select(Selection(skipped=True))


def _all_skipped(catalog: Catalog) -> Matrix:
    return matrix_of(catalog).select(Selection(skipped=True))
