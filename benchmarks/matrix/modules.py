"""The first half of a run: a model, imported and compiled.

A module is itself a pair, of a `Source` (model and import config) and a `Build` (compile config).
What depends on only one of them is worked out once, however many modules share it.
"""

from functools import cached_property
from typing import Any, NamedTuple

from benchmarks.matrix import fingerprints, ids
from benchmarks.matrix.cache import Recent
from benchmarks.matrix.holes import Holes
from benchmarks.matrix.names import Names
from benchmarks.matrix.stages import Compilation, Import, Reads, Shape
from catalog.core.entries import Backend, CompileConfig, ImportConfig, Model

_COMPILATIONS_KEPT = 64


class Source:
    """A model with the import config that it takes, if any."""

    def __init__(self, model: Model, config: ImportConfig | None, mask: int, names: Names) -> None:
        self.model, self.config, self.mask, self._names = model, config, mask, names
        self._imports: dict[Reads, Import] = {}

    @cached_property
    def id(self) -> str:
        return ids.composite_id((self.model.key, ids.key_of(self.config)))

    @cached_property
    def name(self) -> str:
        return self._names.of(self.model, self.config)

    def imported_for(self, build: "Build") -> Import:
        if (imported := self._imports.get(build.reads)) is None:
            imported = self._imports[build.reads] = Import(build.reads, self.model, self.config)
        return imported


class Build:
    """A compile config. Where a block has none, the execution config's first backend stands in."""

    def __init__(
        self,
        reads: Reads,
        config: CompileConfig | None,
        backend: Backend | None,
        mask: int,
        names: Names,
        maker: "Build | None" = None,
    ) -> None:
        self.reads, self.catalog, self.toolchain = reads, reads.catalog, reads.toolchain
        self.config, self.backend, self.mask, self._names = config, backend, mask, names
        self.maker = maker or self
        """The build that defines its modules: a backend that stands in is no part of their IDs."""
        self.id_tail = ids.id_tail((1, config))
        self._compilations: Recent[object, Compilation] = Recent(_COMPILATIONS_KEPT)

    @cached_property
    def name(self) -> str:
        """What follows the source's name in a module's."""
        return self._names.of(self.config)

    def compiled_from(self, imported: Import) -> Compilation:
        return self._compilations.get(imported.shape) or self._compilations.keep(
            imported.shape, Compilation(self.reads, imported, self.config, self.backend)
        )


class Definition(NamedTuple):
    """A module's two filled stages."""

    imported: Import
    compiled: Compilation

    @property
    def shape(self) -> Shape:
        return self.compiled.shape

    @property
    def fingerprint(self) -> str:
        share = self.imported.module_share(self.compiled.holes)
        return fingerprints.mixed(share, self.compiled.module_digest).hex()

    def shares(self, holes: Holes) -> tuple[bytes, bytes]:
        """The module's parts in the fingerprint of a run whose commands have these holes."""
        return self.imported.share(holes), self.compiled.share(holes)


class Module:
    """Cheap to make: its ID and its stages are worked out when first asked for."""

    __slots__ = ("_definition", "_id", "build", "source")

    def __init__(self, source: Source, build: Build) -> None:
        self.source, self.build = source, build
        self._id = ""
        self._definition: Definition | None = None

    @property
    def id(self) -> str:
        self._id = self._id or ids.ids_with_tails(self.source.id, [self.build.id_tail])[0]
        return self._id

    @property
    def name(self) -> str:
        return self.source.name + self.build.name

    @property
    def mask(self) -> int:
        return self.source.mask & self.build.mask

    @property
    def definition(self) -> Definition:
        if self._definition is None:
            imported = self.source.imported_for(self.build)
            self._definition = Definition(imported, self.build.compiled_from(imported))
        return self._definition

    def record(self) -> dict[str, Any]:
        """Its fields, which are the same whichever of its runs led to it."""
        imported, compiled = definition = Module(self.source, self.build.maker).definition
        identity = {"module_id": self.id, "module_fingerprint": definition.fingerprint}
        return identity | imported.fields | imported.masked.poured_into(compiled.fields)
