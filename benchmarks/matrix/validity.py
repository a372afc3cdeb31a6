"""What only the matrix can show to be wrong with a catalog. Every edit is checked here."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from math import prod

from benchmarks.matrix.expansion import Matrix, matrix_of
from benchmarks.matrix.index import Fit, Index
from benchmarks.matrix.rows import shared_rows
from catalog.core.frozen import Catalog
from catalog.core.problems import InvalidError, Problem

MAX_RUNS = 100_000_000
MAX_RUNS_OF_A_MODULE = 1_000_000


def check_matrix(catalog: Catalog) -> None:
    matrix = matrix_of(catalog)
    _check_size(matrix.index, _runs, MAX_RUNS, "runs")
    _check_size(matrix.index, _runs_of_a_module, MAX_RUNS_OF_A_MODULE, "runs of one module")
    _check_definitions(matrix)


def _check_size(index: Index, ceiling: Callable[[Index, int], int], limit: int, noun: str) -> None:
    """By two ceilings that take no expansion, each of which overshoots in its own way.

    That of all blocks at once counts entries that share no block. The sum of each block's counts a
    combination once for every block that holds it.
    """
    if (most := ceiling(index, index.matching.block_bits)) > limit:
        sizes = (ceiling(index, 1 << bit) for bit in range(len(index.matching.blocks)))
        if any(total > limit for total in accumulate(sizes)):
            message = f"The suites would hold up to {most:,} {noun}; the limit is {limit:,}."
            raise InvalidError([Problem(message)])


def _runs(index: Index, blocks: int) -> int:
    formats = Counter(source.model.format for source in index.sources if source.mask & blocks)
    modules: Counter[Fit] = Counter()
    for build in index.builds:
        if build.mask & blocks:
            readable = (count for name, count in formats.items() if index.reads_format[build, name])
            modules[index.fits[build]] += sum(readable)
    return sum(count * _placements(index, fit, blocks) for fit, count in modules.items())


def _runs_of_a_module(index: Index, blocks: int) -> int:
    fits = {index.fits[build] for build in index.builds if build.mask & blocks}
    return max((_placements(index, fit, blocks) for fit in fits), default=0)


def _placements(index: Index, fit: Fit, blocks: int) -> int:
    dimensions: list[Iterable[tuple[object, int]]] = [fit.executions, fit.devices, index.inputs]
    dimensions += [values for _, values in index.axes]
    return prod(sum(1 for _, mask in items if mask & blocks) for items in dimensions)


def _check_definitions(matrix: Matrix) -> None:
    """A module's ID tells toolchains apart only by the compile config."""
    if len({build.maker for build in matrix.builds if build.config is None}) < 2:
        return
    for sources, row in shared_rows(matrix):
        builds = {build.maker: build for build, _ in row if build.config is None}
        if len(builds) > 1:
            importer, other, *_ = sorted(builds.values(), key=lambda b: not b.maker.toolchain.name)
            rival = f"on {other.toolchain.name}" if other.backend else "with no backend"
            message = (
                f"The module {sources[0].name!r} would have two definitions: without a compile "
                f"config it runs on {importer.toolchain.name}, which has an import stage, and "
                f"{rival}. Give the runs on {importer.toolchain.name} a compile config."
            )
            raise InvalidError([Problem(message)])
