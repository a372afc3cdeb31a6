"""Writing a million runs without building a million records.

A format encodes each build and each placement once, as a stencil: text with holes for what the rest
of a run gives. A `Layout` lines up the stencils of a stretch, for all the sources that share it.
For each run it only remains to hash the ID and to pour the values in.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from benchmarks.matrix import fingerprints
from benchmarks.matrix.cache import Recent
from benchmarks.matrix.holes import Holes, Values, as_stencil, hole
from benchmarks.matrix.modules import Module, Source
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.stages import Compilation, Import, RunStage, Shape
from benchmarks.matrix.stretches import Stretch
from catalog.core.frozen import Catalog

MODULE_ID, SOURCE_NAME, BUILD_NAME = b"ID", b"SOURCE", b"BUILD"
"""Holes that every format has. They are in capitals, since the others are placeholders' names."""
MODULE_NAME = hole(SOURCE_NAME) + hole(BUILD_NAME)

_STENCILS_KEPT = 120_000
_LAID_OUT_RUNS_KEPT = 120_000


class ModuleCut(NamedTuple):
    """What a build gives the runs of sources of one shape."""

    compiled: Compilation
    values: Values
    stencil: bytes


class GroupCut(NamedTuple):
    """What a group gives the runs of modules of one shape, with an item for each placement."""

    stencils: tuple[bytes, ...]
    holes: tuple[Holes, ...]
    digests: tuple[bytes, ...]
    endings: list[bytes]


class Layout:
    """All of a stretch that its source has no part in."""

    def __init__(self, cells: list[tuple[ModuleCut, GroupCut]]) -> None:
        self.cells = cells
        self.endings = list(chain.from_iterable([runs.endings for _, runs in cells]))

    def module_fingerprints(self, imported: Import) -> list[bytes]:
        """One for each cell."""
        holes, digests = self._of_modules
        shares = fingerprints.shares(imported.module_share, holes)
        return fingerprints.spelled(fingerprints.mixed(shares, digests))

    def fingerprints(self, imported: Import) -> list[bytes]:
        """One for each run."""
        holes, digests = self._of_runs
        shares = fingerprints.shares(imported.share, holes)
        return fingerprints.spelled(fingerprints.mixed(shares, digests))

    @cached_property
    def _of_modules(self) -> tuple[list[Holes], bytes]:
        """The holes that decide the source's part in each fingerprint, and the other parts."""
        compilations = [module.compiled for module, _ in self.cells]
        return [c.holes for c in compilations], b"".join([c.module_digest for c in compilations])

    @cached_property
    def _of_runs(self) -> tuple[list[Holes], bytes]:
        holes: list[Holes] = []
        of_builds: list[bytes] = []
        of_placements: list[bytes] = []
        for module, runs in self.cells:
            holes += runs.holes
            of_builds.append(fingerprints.shares(module.compiled.share, runs.holes))
            of_placements += runs.digests
        return holes, fingerprints.mixed(b"".join(of_builds), b"".join(of_placements))


class Stencilled(ABC):
    """Get one with `catalog.derive(Format)`, so that its stencils last as long as the catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._stencils: dict[Shape, dict[object, tuple[bytes, Holes, bytes]]] = {}
        self._stencil_count = 0
        self._layouts: Recent[object, Layout] = Recent(_LAID_OUT_RUNS_KEPT)

    @abstractmethod
    def escape(self, text: str) -> bytes:
        """A text, fit for a hole in a stage or the options."""

    @abstractmethod
    def source_values(self, source: Source, imported: Import) -> Values:
        """For `SOURCE_NAME`, and any holes of the format's own."""

    @abstractmethod
    def build_values(self, module: Module) -> Values:
        """For `BUILD_NAME`, and any holes of the format's own."""

    @abstractmethod
    def module_text(self, module: Module) -> bytes:
        """With holes for all that its source gives."""

    @abstractmethod
    def run_text(self, module: Module, placement: Placement, stage: RunStage) -> bytes:
        """Most of a run, with holes for all that its module gives, and the stage's own."""

    @abstractmethod
    def endings(self, group: Group) -> list[bytes]:
        """What each run ends with: the fields that its blocks and rules decide."""

    def values(self, source: Source, imported: Import) -> Values:
        """A new map of the source's values, to which each module adds its own in turn."""
        if (values := imported.cache.get(self)) is None:
            values = imported.masked.encoded(self.escape) | self.source_values(source, imported)
            imported.cache[self] = values
        return dict(values)

    def layout(self, source: Source, stretch: Stretch) -> tuple[Import, Layout]:
        imported = source.imported_for(stretch.cells[0][0])
        key = (stretch.cells, imported.shape)
        if (layout := self._layouts.get(key)) is None:
            cells = []
            for build, group in stretch.cells:
                compiled = build.compiled_from(imported)
                module = compiled.cache.get(self) or self.cut_module(Module(source, build))
                runs = group.cache.get((self, compiled.shape))
                cells.append((module, runs or self._cut_group(Module(source, build), group)))
            layout = self._layouts.keep(key, Layout(cells), len(stretch))
        return imported, layout

    def cut_module(self, module: Module) -> ModuleCut:
        compiled = module.definition.compiled
        if (cut := compiled.cache.get(self)) is None:
            values = compiled.masked.encoded(self.escape) | self.build_values(module)
            stencil = as_stencil(self.module_text(module))
            cut = compiled.cache[self] = ModuleCut(compiled, values, stencil)
        return cut

    def _cut_group(self, module: Module, group: Group) -> GroupCut:
        """Each placement is filled once for each shape of module, whichever groups have it."""
        shape = module.definition.shape
        known = self._stencils.setdefault(shape, {})
        rows = []
        for placement, effect in zip(group.placements, group.effects, strict=True):
            key = (placement.id_tail, effect.extra_flags)
            if (row := known.get(key)) is None:
                stage, device, digest, holes = placement.fill(module, effect.extra_flags)
                text = device.poured(self.run_text(module, placement, stage), self.escape)
                row = (as_stencil(text), holes, digest)
                if self._stencil_count < _STENCILS_KEPT:
                    self._stencil_count += 1
                    known[key] = row
            rows.append(row)
        stencils, all_holes, digests = zip(*rows, strict=True)
        cut = GroupCut(stencils, all_holes, digests, self.endings(group))
        if self._stencil_count < _STENCILS_KEPT:
            group.cache[self, shape] = cut
        return cut
