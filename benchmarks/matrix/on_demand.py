"""The filters as a suite of their own, for runs that no suite holds.

A dimension without a filter takes whatever fits. Import configs and inputs cannot be told to
fit, so they are those that the suites mostly use with the toolchain: a run on demand then has
the ID that it would have in a suite.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from benchmarks.matrix.compatibility import execution_reasons, fits, implied_backend
from benchmarks.matrix.expansion import Matrix, matrix_of
from benchmarks.matrix.selection import Selection
from benchmarks.matrix.validity import check_matrix
from catalog.core import entries
from catalog.core.entries import Backend, Block, Kind, Selector, Suite
from catalog.core.frozen import Catalog
from catalog.core.keys import id_of_name
from catalog.core.problems import BenchgridError

SUITE_NAME = "on-demand"

T = TypeVar("T", str, Selector)


def on_demand(catalog: Catalog, selection: Selection) -> Matrix:
    if Suite in selection.ids:
        raise BenchgridError("Give --suite or --any-suite, not both.")
    blocks = tuple(_Blocks(catalog, selection))
    suite = Suite(id=id_of_name("--any-suite", (), SUITE_NAME), name=SUITE_NAME, blocks=blocks)
    widened = catalog.with_entries([suite])
    check_matrix(widened)
    return matrix_of(widened).select(selection & Selection.of(suite))


class _Blocks:
    """A block for each selected backend, with the configs that fit it."""

    def __init__(self, catalog: Catalog, selection: Selection) -> None:
        self.catalog, self.selection = catalog, selection

    def __iter__(self) -> Iterator[Block]:
        catalog = self.catalog
        block = Block(models=self._taken(entries.Model), devices=self._taken(entries.Device))
        for backend in catalog.active(Backend):
            if not self.selection.admits(Backend, backend):
                continue
            configs = [
                c.id for c in catalog.active(entries.CompileConfig) if c.backend == backend.id
            ]
            executions = [config.id for config in self._executions(backend, bool(configs))]
            if not (configs or executions):
                continue
            usual = self._blocks_with(backend.toolchain)
            for imports in self._imports(usual):
                yield replace(
                    block,
                    import_configs=imports,
                    compile_configs=tuple(configs),
                    execution_configs=tuple(executions),
                    inputs=self._inputs(usual),
                )

    def _executions(self, backend: Backend, compiled: bool) -> list[entries.ExecutionConfig]:
        catalog = self.catalog
        configs = catalog.active(entries.ExecutionConfig)
        if compiled:
            return [c for c in configs if fits(execution_reasons(catalog, backend, c))]
        if catalog.get(entries.Toolchain, backend.toolchain).compile_stage.commands:
            return []  # Nothing would compile their modules.
        return [config for config in configs if implied_backend(config) == backend.id]

    def _taken(self, kind: Kind) -> Selector:
        return tuple(e.id for e in self.catalog.active(kind) if self.selection.admits(kind, e))

    def _blocks_with(self, toolchain: str) -> list[Block]:
        index, mask = matrix_of(self.catalog).index, 0
        for build in index.builds:
            mask |= build.mask if build.toolchain.id == toolchain else 0
        return [block for _, _, block in index.matching.blocks_in(mask)]

    def _imports(self, usual: list[Block]) -> list[Selector]:
        """One selector for each block, as a block takes at most one import config per format."""
        if entries.ImportConfig in self.selection.ids:
            return [(config,) for config in self._taken(entries.ImportConfig)]
        uses: dict[str | None, Counter[str]] = defaultdict(Counter)
        for config in (item for block in usual for item in block.import_configs):
            uses[self.catalog.get(entries.ImportConfig, config).format][config] += 1
        return [tuple(map(_commonest, uses.values()))]

    def _inputs(self, usual: list[Block]) -> Selector:
        if entries.Input in self.selection.ids:
            return self._taken(entries.Input)
        return _commonest(Counter(block.inputs for block in usual)) if usual else ()


def _commonest(counts: Counter[T]) -> T:
    """Of several, the first in order, so that the order of the suites does not matter."""
    return max(sorted(counts), key=counts.__getitem__)
