"""Writing a million runs without building a million records.

A format encodes each placement once, with holes where a module's values go: a stencil. It lays the
stencils of a strip out in columns once for all the sources that share them. For each run it only
remains to hash the ID and to pour the module's values in, a column at a time.
"""

from dataclasses import dataclass, field
from operator import mod
from typing import NamedTuple

from benchmarks.matrix import fingerprints
from benchmarks.matrix.expansion import Strip
from benchmarks.matrix.holes import HOLE, Holes, hole
from benchmarks.matrix.modules import Compilation, Import, Module
from benchmarks.matrix.placements import Execution, Group
from catalog.core.frozen import Catalog

NAME, MODULE = hole("name"), hole("module")
"""For a format's own use: the module's name, and whatever `module_texts` gives."""

_STENCILS_KEPT = 120_000
_LAID_OUT_RUNS_KEPT = 120_000

Values = dict[bytes, bytes]


class _Cuts(NamedTuple):
    """A group's columns, for modules of one shape."""

    stencils: tuple[bytes, ...]
    holes: tuple[Holes, ...]
    digests: bytes
    endings: list[bytes]


@dataclass
class Layout:
    """All that a strip's source has no part in."""

    # One item for each cell:
    build_names: list[bytes] = field(default_factory=list)
    build_values: list[Values] = field(default_factory=list)
    compilations: list[Compilation] = field(default_factory=list)
    # One item for each run:
    cells: list[int] = field(default_factory=list)
    """The number of the run's cell, by which it finds its items in the lists above."""
    stencils: list[bytes] = field(default_factory=list)
    endings: list[bytes] = field(default_factory=list)
    holes: list[Holes] = field(default_factory=list)
    digests: bytes = b""
    """End to end: each run's fingerprint, but for the part that its source has in it."""


class Columns(NamedTuple):
    """A strip's runs, for the format to join."""

    imported: Import
    layout: Layout
    module_ids: list[bytes]
    ids: list[bytes]
    bodies: list[bytes]

    def fingerprints(self) -> list[bytes]:
        shares = fingerprints.shares(self.imported.share, self.layout.holes)
        return fingerprints.spelled(fingerprints.mixed(shares, self.layout.digests))


class Stencilled:
    """Get one with `catalog.derive(Format)`, so that its stencils last as long as the catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._stencils: dict[object, dict[object, tuple[bytes, Holes, bytes]]] = {}
        self._layouts: dict[object, Layout] = {}
        self._stencil_count = self._laid_out_runs = 0

    def escape(self, text: str) -> bytes:
        """A module's text, fit for a hole in the run stage or the options."""
        raise NotImplementedError

    def escape_name(self, name: str) -> bytes:
        return self.escape(name)

    def body(self, execution: Execution, module: Module) -> bytes:
        """Most of a run, with holes. `module` stands for every module of its shape."""
        raise NotImplementedError

    def endings(self, group: Group) -> list[bytes]:
        """What each run ends with: the fields that its blocks and rules decide."""
        raise NotImplementedError

    def module_texts(
        self, module_ids: list[bytes], imported: Import, compilations: list[Compilation]
    ) -> list[bytes]:
        """What goes in each module's hole `MODULE`."""
        return module_ids

    def columns(self, strip: Strip) -> Columns:
        source = strip.source
        imported = source.imported_for(strip.cells[0][0])
        key = (strip.cells, imported.seen_by_compile, imported.masked.shape)
        layout = self._layouts.get(key) or self._lay_out(strip, key)
        module_ids, run_ids = strip.ids()
        texts = self.module_texts(module_ids, imported, layout.compilations)
        shared, name = self._escaped(imported), self.escape_name(source.name)
        values = [
            {**shared, **own, b"name": name + build_name, b"module": text}
            for own, build_name, text in zip(
                layout.build_values, layout.build_names, texts, strict=True
            )
        ]
        bodies = list(map(mod, layout.stencils, map(values.__getitem__, layout.cells)))
        return Columns(imported, layout, module_ids, run_ids, bodies)

    def _escaped(self, part: Import | Compilation) -> Values:
        if (values := part.cache.get(self)) is None:
            texts = part.masked.texts
            values = part.cache[self] = {name: self.escape(text) for name, text in texts.items()}
        return values

    def _lay_out(self, strip: Strip, key: object) -> Layout:
        layout, build_shares, placement_digests = Layout(), [], []
        for number, (build, group) in enumerate(strip.cells):
            module = Module(strip.source, build)
            compiled, shape = module.definition.compiled, module.definition.shape
            cuts = group.cache.get((self, shape)) or self._cut(module, group)
            layout.build_names.append(self.escape_name(build.name))
            layout.build_values.append(self._escaped(compiled))
            layout.compilations.append(compiled)
            layout.cells += [number] * len(group)
            layout.stencils += cuts.stencils
            layout.endings += cuts.endings
            layout.holes += cuts.holes
            build_shares.append(fingerprints.shares(compiled.share, cuts.holes))
            placement_digests.append(cuts.digests)
        layout.digests = fingerprints.mixed(b"".join(build_shares), b"".join(placement_digests))
        # A compilation that only this source has weighs as much as many runs.
        self._laid_out_runs += len(layout.cells) + 8 * len(strip.cells)
        if self._laid_out_runs > _LAID_OUT_RUNS_KEPT:
            self._layouts, self._laid_out_runs = {}, 0
        self._layouts[key] = layout
        return layout

    def _cut(self, module: Module, group: Group) -> _Cuts:
        """The group's stencils. Each placement is filled once for each shape of module."""
        shape = module.definition.shape
        known = self._stencils.setdefault(shape, {})
        rows = []
        for placement, effect in zip(group.placements, group.effects, strict=True):
            key = (placement.id_tail, effect.extra_flags)
            if (row := known.get(key)) is None:
                execution = placement.fill(module, effect.extra_flags)
                row = (as_format(self.body(execution, module)), execution.holes, execution.digest)
                if self._stencil_count < _STENCILS_KEPT:
                    self._stencil_count += 1
                    known[key] = row
            rows.append(row)
        stencils, holes, digests = zip(*rows, strict=True)
        cuts = _Cuts(stencils, holes, b"".join(digests), self.endings(group))
        if self._stencil_count < _STENCILS_KEPT:
            group.cache[self, shape] = cuts
        return cuts


def as_format(body: bytes) -> bytes:
    """For the `%` operator, with a key for each hole."""
    pieces = HOLE.split(body.replace(b"%", b"%%"))
    pieces[1::2] = [b"%%(%b)b" % name.replace(b"%%", b"%") for name in pieces[1::2]]
    return b"".join(pieces)
