"""The first half of a run: a model, imported and compiled.

A module is itself a pair, of a `Source` (model and import config) and a `Build` (compile config).
What depends on only one of them is worked out once, however many modules share it.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import msgspec

from benchmarks.matrix import fingerprints, ids
from benchmarks.matrix.holes import Holes, Masked
from benchmarks.matrix.templates import Scope, present, stage_fields
from catalog.core import entries
from catalog.core.entries import Backend, CompileConfig, ImportConfig, Model, Stage, Toolchain
from catalog.core.frozen import Catalog
from catalog.core.placeholders import Placeholder, placeholders_in

NO_TOOLCHAIN = Toolchain(id="")
_SOURCE_ROOTS, _BUILD_ROOTS = ("model", "import"), ("compile", "backend")
_COMPILATIONS_KEPT = 16


class Reads:
    """Which values a toolchain's later stages read from the earlier ones."""

    def __init__(self, catalog: Catalog, toolchain: Toolchain) -> None:
        self.toolchain = toolchain
        backends = {item.id for item in catalog.all(Backend) if item.toolchain == toolchain.id}
        compiling = _placeholders(
            toolchain.compile_stage.templates,
            *(item.flags for item in catalog.active(CompileConfig) if item.backend in backends),
        )
        running = _placeholders(
            toolchain.run_stage.templates,
            *(item.flags for item in catalog.active(entries.ExecutionConfig)),
            *(item.flags for item in catalog.active(entries.Input)),
            *(item.flags for item in catalog.active(entries.AxisValue)),
            *(rule.extra_flags for rule in catalog.active(entries.Rule)),
        )
        self.compile_from_source = [item for item in compiling if item.root in _SOURCE_ROOTS]
        self.run_from_source = [item for item in running if item.root in _SOURCE_ROOTS]
        self.run_from_build = [item for item in running if item.root in _BUILD_ROOTS]
        self._of_source = repr((toolchain.id, self.compile_from_source, self.run_from_source))

    def alike(self, other: "Reads") -> bool:
        """Whether this is the other's toolchain in another catalog, and reads sources alike."""
        return self._of_source == other._of_source


class Source:
    """A model with the import config that it takes, if any."""

    def __init__(self, model: Model, config: ImportConfig | None, mask: int) -> None:
        self.model, self.config, self.mask = model, config, mask
        self.name = f"{model.name}({config.name})" if config else model.name
        self._imports: dict[Reads, Import] = {}

    @cached_property
    def id(self) -> str:
        return ids.composite_id((self.model.key, ids.key_of(self.config)))

    def imported_for(self, build: "Build") -> "Import":
        if (imported := self._imports.get(build.reads)) is None:
            imported = self._imports[build.reads] = Import(self, build)
        return imported


class Build:
    """A compile config. Where a block has none, the execution config's first backend stands in."""

    def __init__(
        self,
        catalog: Catalog,
        config: CompileConfig | None,
        backend: Backend | None,
        reads: Reads,
        mask: int,
    ) -> None:
        self.catalog, self.config, self.backend = catalog, config, backend
        self.reads, self.toolchain, self.mask = reads, reads.toolchain, mask
        self.name = f" {config.name}" if config else ""
        self.id_tail = ids.id_tail([(1, ids.key_of(config))])
        self.compilations: dict[object, Compilation] = {}


class _Part:
    """A filled stage with its digest, its fields in a run, and what the run stage reads of it."""

    __slots__ = ("cache", "digest", "fields", "masked", "stage")

    stage: Stage
    digest: bytes
    fields: dict[str, Any]
    masked: Masked
    cache: dict[object, Any]
    """For exports to keep their encoding of this in."""

    def share(self, holes: Holes) -> bytes:
        """Its part in the fingerprint of a run whose commands have these holes."""
        if (share := self.cache.get(holes)) is None:
            share = self.cache[holes] = fingerprints.share(self.digest, self.masked.texts, holes)
        return share


class Import(_Part):
    """A source's import stage under one toolchain."""

    __slots__ = ("seen_by_compile",)

    def __init__(self, source: Source, build: Build) -> None:
        model, config, reads = source.model, source.config, build.reads
        scope = Scope(
            build.catalog, {"model": model, "import": config, "toolchain": build.toolchain}
        )
        self.stage = scope.stage(build.toolchain.import_stage)
        self.digest = fingerprints.of_import(build.catalog, model, config, self.stage)
        self.seen_by_compile = (ids.key_of(config), *map(scope.value, reads.compile_from_source))
        """All that the compile stage can tell of this source."""
        self.masked = Masked({item.name: scope.value(item) for item in reads.run_from_source})
        self.fields = {
            "model": model.name,
            "import_config": config and config.name,
            **present({"source": model.source, "checksum": model.checksum}),
            **({} if model.fetch else {"fetch": False}),
            **present(stage_fields("import", self.stage)),
        }
        self.cache = {}


class Compilation(_Part):
    """A build's compile stage, shared by all sources that it cannot tell apart."""

    __slots__ = ("options",)

    def __init__(self, source: Source, build: Build) -> None:
        catalog, config, backend = build.catalog, build.config, build.backend
        toolchain = build.toolchain
        roots = {"model": source.model, "import": source.config, "toolchain": toolchain}
        scope = Scope(catalog, {**roots, "compile": config, "backend": backend})
        self.stage = scope.stage(toolchain.compile_stage)
        self.digest = fingerprints.of_compilation(catalog, toolchain, config, self.stage)
        self.options = options_of(source.config, config)
        read = {item.name: scope.value(item) for item in build.reads.run_from_build}
        self.masked = Masked({"options": self.options, **read})
        self.fields = {
            "compile_config": config and config.name,
            "toolchain": toolchain.name or None,
            "backend": backend and catalog.full_name(backend),
            **present({"version_command": toolchain.version_command}),
            **present({"report": msgspec.to_builtins(toolchain.report)}),
            **stage_fields("compile", self.stage),
        }
        self.cache = {}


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
    def definition(self) -> "Definition":
        self._definition = self._definition or _define(self.source, self.build)
        return self._definition

    def record(self) -> dict[str, Any]:
        """The fields that its runs have from it."""
        definition = self.definition
        identity = {"module_id": self.id, "module_fingerprint": definition.fingerprint}
        return identity | definition.imported.fields | definition.compiled.fields


class Definition(msgspec.Struct, gc=False):
    """A module's two filled stages."""

    imported: Import
    compiled: Compilation
    shape: tuple[str, bytes, bytes]
    """Modules of one shape fill a placement alike, but for what goes in the holes."""

    @property
    def fingerprint(self) -> str:
        return fingerprints.mixed(self.imported.digest, self.compiled.digest).hex()

    def shares(self, holes: Holes) -> tuple[bytes, bytes]:
        """The module's parts in the fingerprint of a run whose commands have these holes."""
        return self.imported.share(holes), self.compiled.share(holes)


def options_of(*configs: entries.Config | None) -> dict[str, Any]:
    """One flat map, in which a later config's option overrides an earlier one's."""
    return {name: item for config in configs if config for name, item in config.options.items()}


def _define(source: Source, build: Build) -> Definition:
    imported = source.imported_for(build)
    compiled = build.compilations.get(imported.seen_by_compile)
    if compiled is None:
        if len(build.compilations) >= _COMPILATIONS_KEPT:
            build.compilations.clear()
        compiled = build.compilations[imported.seen_by_compile] = Compilation(source, build)
    shape = (build.toolchain.id, imported.masked.shape, compiled.masked.shape)
    return Definition(imported, compiled, shape)


def _placeholders(*templates: Iterable[str]) -> list[Placeholder]:
    found = {item.name for group in templates for text in group for item in placeholders_in(text)}
    return [Placeholder(name, optional=False) for name in sorted(found)]
