"""The catalog laid out for expansion: every entry with its mask, and what fits with what."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple, TypeVar

from benchmarks.matrix import compatibility
from benchmarks.matrix.axes import Choices
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.compatibility import fits, implied_backend
from benchmarks.matrix.matching import MatchedOptions, Matching
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.names import Names
from benchmarks.matrix.stages import NO_TOOLCHAIN, Reads, makes_module, options_of
from catalog.core.entries import (
    Axis,
    AxisValue,
    Backend,
    CompileConfig,
    Device,
    ExecutionConfig,
    Input,
    Model,
    Toolchain,
)
from catalog.core.frozen import Catalog
from catalog.ops.demands import Demands, demands_of

T = TypeVar("T")


class Fit:
    """The execution configs and devices that suit a build. Builds that agree share one."""

    def __init__(
        self,
        executions: list[tuple[ExecutionConfig | None, int]],
        devices: list[tuple[Device, int]],
    ) -> None:
        self.executions, self.devices = executions, devices
        self._ranks = {device.id: rank for rank, (device, _) in enumerate(devices)}

    def devices_among(self, ids: Collection[str] | None) -> list[tuple[Device, int]]:
        """None takes all. A few are found without a look at the others."""
        if ids is None:
            return self.devices
        ranks = sorted(self._ranks[item] for item in ids if item in self._ranks)
        return [self.devices[rank] for rank in ranks]


class Profile(NamedTuple):
    """All that decides which runs a source has. Sources that agree share their expansion."""

    mask: int
    format: str | None
    options: MatchedOptions
    lacking_ops: frozenset[Build]


class Index:
    """Only what some block selects. Get it with `catalog.derive(Index)`."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.matching = matching = Matching(catalog)
        self.names = Names(matching)
        self.sources = [
            Source(model, config, mask, self.names)
            for model in catalog.active(Model)
            for config, mask in matching.imports(model)
            if mask & matching.block_bits and (config is None or config.active)
        ]
        self.builds = [build for build in self._builds() if build.mask & matching.block_bits]
        self.executions = self._in_blocks(
            [
                (c, matching.execution_configs.mask(c))
                for c in (None, *catalog.active(ExecutionConfig))
            ]
        )
        self.devices = self._in_blocks(
            [(d, matching.device_mask(d)) for d in catalog.active(Device)]
        )
        self.device_masks = {device.id: mask for device, mask in self.devices}
        self.inputs = self._in_blocks(
            [(data, matching.inputs.mask(data)) for data in (None, *catalog.active(Input))]
        )
        self.axes = [
            (axis, self._in_blocks(self._choices(axis)))
            for axis in sorted(catalog.all(Axis), key=lambda axis: axis.position)
        ]
        self.axis_choices = Choices(self.axes, matching)
        self._strict_builds: dict[tuple[str, Demands], list[Build]] = defaultdict(list)
        """Those that a missing op rules out, grouped so that one check answers for several."""
        for build in self.builds:
            if (backend := build.backend) and backend.op_version and not backend.fallback:
                self._strict_builds[backend.id, demands_of(build.config)].append(build)
        self._fits: dict[object, Fit] = {}
        """Each under two keys: what it was worked out from, and what it holds."""
        self.profiles: Memo[Source, Profile] = Memo(self._profile, len(self.sources))
        self.fits: Memo[Build, Fit] = Memo(self._fit, len(self.builds))
        self.build_options = {
            build: matching.matched_options(options_of(build.config)) for build in self.builds
        }
        self.reads_format: Memo[tuple[Build, str | None], bool] = Memo(self._reads_format)

    def _in_blocks(self, masked: list[tuple[T, int]]) -> list[tuple[T, int]]:
        return [(item, mask) for item, mask in masked if mask & self.matching.block_bits]

    def _builds(self) -> Iterator[Build]:
        """First those without a compile config, then one for each that is not retired."""
        catalog = self.catalog
        reads: Memo[str, Reads] = Memo(
            lambda item: Reads(catalog, catalog.get(Toolchain, item) if item else NO_TOOLCHAIN)
        )
        makers: Memo[str, Build] = Memo(lambda toolchain: self._build(reads[toolchain]))
        yield makers[""]
        implied = {implied_backend(config) for config in catalog.active(ExecutionConfig)}
        backends = {
            backend.id: backend
            for backend in catalog.active(Backend)
            if catalog.get(Toolchain, backend.toolchain).active
        }
        for backend in backends.values():
            if backend.id in implied:
                own = reads[backend.toolchain]
                maker = makers[backend.toolchain if makes_module(own.toolchain, None) else ""]
                yield self._build(own, backend, maker=maker)
        for config in catalog.active(CompileConfig):
            if config.backend in backends:
                backend = backends[config.backend]
                yield self._build(reads[backend.toolchain], backend, config)

    def _build(
        self,
        reads: Reads,
        backend: Backend | None = None,
        config: CompileConfig | None = None,
        maker: Build | None = None,
    ) -> Build:
        mask = self.matching.build_mask(config, backend, reads.toolchain if backend else None)
        return Build(reads, config, backend, mask, self.names, maker)

    def _choices(self, axis: Axis) -> list[tuple[AxisValue | None, int]]:
        dimension = self.matching.axes[axis.id]
        values = [v for v in self.catalog.active(AxisValue) if v.axis == axis.id and axis.active]
        return [(None, dimension.default_mask()), *((v, dimension.mask(v)) for v in values)]

    def _profile(self, source: Source) -> Profile:
        model = source.model
        lacking = frozenset(
            build
            for alike in (self._strict_builds.values() if model.ops else ())
            if (backend := alike[0].backend)
            and not fits(compatibility.op_reasons(self.catalog, backend, model, alike[0].config))
            for build in alike
        )
        options = self.matching.matched_options(options_of(source.config))
        return Profile(source.mask, model.format, options, lacking)

    def _reads_format(self, key: tuple[Build, str | None]) -> bool:
        backend, model_format = key[0].backend, key[1]
        return not backend or fits(
            compatibility.format_reasons(self.catalog, backend, model_format)
        )

    def _fit(self, build: Build) -> Fit:
        catalog, backend, config = self.catalog, build.backend, build.config
        alike = (backend and backend.id, config.architectures if config else None)
        if alike not in self._fits:
            executions = [pair for pair in self.executions if self._executes(build, pair[0])]
            devices = [
                (device, mask)
                for device, mask in self.devices
                if fits(compatibility.device_reasons(catalog, backend, config, device))
            ]
            members = frozenset(entry and entry.id for entry, _ in (*executions, *devices))
            self._fits[alike] = self._fits.setdefault(members, Fit(executions, devices))
        return self._fits[alike]

    def _executes(self, build: Build, execution: ExecutionConfig | None) -> bool:
        if build.config is None:
            return implied_backend(execution) == (build.backend and build.backend.id)
        if execution is None or build.backend is None:
            return True
        return fits(compatibility.execution_reasons(self.catalog, build.backend, execution))
