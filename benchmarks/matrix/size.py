"""A ceiling on the matrix, found without expanding it."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from math import prod

from benchmarks.matrix.index import Fit, Index
from catalog.core.frozen import Catalog
from catalog.core.problems import InvalidError, Problem

MAX_COMBINATIONS = 100_000_000


def check_size(catalog: Catalog) -> None:
    index = catalog.derive(Index)
    # Each bound overshoots in its own way: the first counts entries that share no block, and the
    # second counts a combination once for every block that holds it.
    if (most := _within(index, index.matching.block_bits)) > MAX_COMBINATIONS:
        sizes = (_within(index, 1 << bit) for bit in range(len(index.matching.blocks)))
        if all(total <= MAX_COMBINATIONS for total in accumulate(sizes)):
            return
        message = f"The suites would hold up to {most:,} runs; the limit is {MAX_COMBINATIONS:,}."
        raise InvalidError([Problem(message)])


def _within(index: Index, blocks: int) -> int:
    def taken(masked: Iterable[tuple[object, int]]) -> int:
        return sum(1 for _, mask in masked if mask & blocks)

    formats = Counter(source.model.format for source in index.sources if source.mask & blocks)
    modules: Counter[Fit] = Counter()
    for build in index.builds:
        if build.mask & blocks:
            readable = (count for name, count in formats.items() if index.reads_format[build, name])
            modules[index.fits[build]] += sum(readable)
    pairs = sum(n * taken(fit.executions) * taken(fit.devices) for fit, n in modules.items())
    return pairs * taken(index.inputs) * prod(taken(choices) for _, choices in index.axes)
