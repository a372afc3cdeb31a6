"""A toolchain's three stages, filled. Each is filled once for all the runs that share it.

A stage reads the values of earlier ones, and a device's, as holes: it depends only on their shape.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from benchmarks.matrix import fingerprints
from benchmarks.matrix.cache import Memo, Recent
from benchmarks.matrix.holes import Holes, Masked, holes_in
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.templates import Scope, present, stage_fields
from catalog.core import entries
from catalog.core.entries import Backend, CompileConfig, Config, Stage, Toolchain
from catalog.core.frozen import Catalog
from catalog.core.placeholders import Placeholder, placeholders_in

NO_TOOLCHAIN = Toolchain(id="")
_RUN_STAGES_KEPT = 4096


class Reads:
    """A toolchain in one catalog, with the values that its later stages read from each part."""

    def __init__(self, catalog: Catalog, toolchain: Toolchain) -> None:
        self.catalog, self.toolchain = catalog, toolchain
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
        self.from_source = _rooted(compiling | running, "model", "import")
        self.from_build = _rooted(running, "compile", "backend")
        self._from_device = _rooted(running, "device")
        self.of_device: Memo[str, Masked] = Memo(self._of_device)
        """By the device's ID."""
        self.run_stages: Recent[object, RunStage] = Recent(_RUN_STAGES_KEPT)
        """For the placements that differ only in their devices to share."""

    def alike(self, other: "Reads") -> bool:
        """Whether this is the other's toolchain in another catalog, and reads sources alike."""
        return self.toolchain.id == other.toolchain.id and self.from_source == other.from_source

    def _of_device(self, device_id: str) -> Masked:
        scope = Scope(self.catalog, {"device": self.catalog.get(entries.Device, device_id)})
        return Masked(scope.values(self._from_device))


class Shape(NamedTuple):
    """Modules of one shape fill the run stage alike, but for what goes in the holes."""

    toolchain: str
    of_source: bytes
    of_build: bytes
    compile_holes: Holes


class Filled:
    """A filled stage, and the fields that it gives a run."""

    __slots__ = ("cache", "fields", "holes", "stage")

    def __init__(self, stage: Stage, fields: dict[str, Any]) -> None:
        self.stage, self.fields, self.holes = stage, fields, holes_in(stage)
        self.cache: dict[object, Any] = {}
        """For whoever derives something from it, such as its encoding, to keep that in."""


class ModuleStage(Filled):
    """One of a module's two stages, with its digest and the values that later stages read."""

    __slots__ = ("digest", "masked")

    digest: bytes
    masked: Masked

    def share(self, holes: Holes) -> bytes:
        """Its part in the fingerprint of a run whose commands have these holes."""
        if (share := self.cache.get(holes)) is None:
            share = self.cache[holes] = fingerprints.share(self.digest, self.masked.texts, holes)
        return share


class Import(ModuleStage):
    """A source's import stage under one toolchain."""

    __slots__ = ("config", "shape")

    def __init__(
        self, reads: Reads, model: entries.Model, config: entries.ImportConfig | None
    ) -> None:
        catalog, toolchain = reads.catalog, reads.toolchain
        scope = Scope(catalog, {"toolchain": toolchain, "model": model, "import": config})
        stage = scope.stage(toolchain.import_stage)
        fields = {
            "model": model.name,
            "import_config": config and config.name,
            **present({"source": model.source, "checksum": model.checksum}),
            **({} if model.fetch else {"fetch": False}),
            **present(stage_fields("import", stage)),
        }
        super().__init__(stage, fields)
        self.config = config
        self.digest = fingerprints.of_import(catalog, model, config, stage)
        self.masked = Masked(scope.values(reads.from_source))
        self.shape = (key_of(config), self.masked.shape)
        """Imports of one shape share their compilations."""

    def module_share(self, holes: Holes) -> bytes:
        """Its part in the fingerprint of a module whose compile stage has these holes."""
        return self.share(holes) if holes else self.digest


class Compilation(ModuleStage):
    """A build's compile stage, with holes for a source's values. Without a config it is empty."""

    __slots__ = ("module_digest", "shape")

    def __init__(
        self, reads: Reads, imported: Import, config: CompileConfig | None, backend: Backend | None
    ) -> None:
        catalog, toolchain = reads.catalog, reads.toolchain
        roots = {"toolchain": toolchain, "compile": config, "backend": backend}
        scope = Scope(catalog, roots, given=imported.masked.values)
        stage = scope.stage(toolchain.compile_stage) if config else Stage()
        fields = {
            "compile_config": config and config.name,
            "toolchain": toolchain.name or None,
            "backend": backend and catalog.full_name(backend),
            **present({"version_command": toolchain.version_command}),
            **present({"report": msgspec.to_builtins(toolchain.report)}),
            **stage_fields("compile", stage),
        }
        super().__init__(stage, fields)
        self.digest = fingerprints.of_compilation(catalog, toolchain, config, stage)
        self.module_digest = self.digest
        """Its part in the module's fingerprint."""
        if not makes_module(toolchain, config):  # Its version then counts for the runs alone.
            self.module_digest = fingerprints.of_compilation(catalog, NO_TOOLCHAIN, None, stage)
        options = options_of(imported.config, config)
        self.masked = Masked({"options": options, **scope.values(reads.from_build)})
        self.shape = Shape(toolchain.id, imported.masked.shape, self.masked.shape, self.holes)


class RunStage(Filled):
    """The run stage, with holes for a module's values and a device's."""

    __slots__ = ("definition",)

    def __init__(
        self,
        reads: Reads,
        given: dict[str, Any],
        execution: entries.ExecutionConfig | None,
        data: entries.Input | None,
        axis_values: Sequence[entries.AxisValue],
        rule_flags: tuple[str, ...],
    ) -> None:
        catalog, toolchain = reads.catalog, reads.toolchain
        roots = {"toolchain": toolchain, "execution": execution, "input": data}
        extra_flags = [*(flag for value in axis_values for flag in value.flags), *rule_flags]
        stage = Scope(catalog, roots, given, axis_values, extra_flags).stage(toolchain.run_stage)
        options = given["options"] | options_of(execution, *axis_values)
        super().__init__(stage, stage_fields("run", stage) | {"options": options})
        self.definition = fingerprints.run_definition(
            catalog, [execution, *axis_values], data, stage
        )


def makes_module(toolchain: Toolchain, config: CompileConfig | None) -> bool:
    """If not, the module is the model as it is, and any number of toolchains can share it."""
    return bool(config or toolchain.import_stage.templates)


def options_of(*configs: Config | None) -> dict[str, Any]:
    """One flat map, in which a later config's option overrides an earlier one's."""
    return {name: item for config in configs if config for name, item in config.options.items()}


def _placeholders(*templates: Iterable[str]) -> set[str]:
    return {item.name for group in templates for text in group for item in placeholders_in(text)}


def _rooted(names: set[str], *roots: str) -> list[Placeholder]:
    found = (Placeholder(name, optional=False) for name in sorted(names))
    return [placeholder for placeholder in found if placeholder.root in roots]
