"""Whether a cell that no run reaches could have one. `explaining` gives the reasons in full."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from benchmarks.grid.sections import admitted_configs, admitted_devices
from benchmarks.matrix import Matrix, compatibility
from benchmarks.matrix.compatibility import fits
from catalog.core.entries import Backend, CompileConfig, Device, Entry, Model, Toolchain
from catalog.ops.demands import demands_of


class _Way(NamedTuple):
    """One way to compile, which stands for all that fit the same models and devices."""

    backend: Backend | None
    config: CompileConfig | None
    refused_blocks: int
    """The blocks that ask for it, but only with execution configs for other backends."""


class Gaps:
    """Tells an incompatible cell from one that is merely in no suite."""

    def __init__(self, matrix: Matrix, toolchain: Toolchain | None) -> None:
        self.catalog, self.matching = matrix.catalog, matrix.index.matching
        self._devices = admitted_devices(matrix)
        index = matrix.index
        executed = _any_of(index.executions) & self.matching.block_bits
        # The blocks that have execution configs, but none that suits the builds of this fit.
        misfits = {
            fit: executed & ~_any_of(fit.executions)
            for fit in {index.fits[build] for build in matrix.builds}
        }
        refused_blocks = {
            b.config.id: b.mask & misfits[index.fits[b]] for b in matrix.builds if b.config
        }
        ways = [_Way(build.backend, None, 0) for build in matrix.builds if build.config is None]
        ways += [
            _Way(
                self.catalog.get(Backend, item.backend or ""), item, refused_blocks.get(item.id, 0)
            )
            for item in admitted_configs(matrix)
        ]
        self._ways = [
            way
            for way in ways
            if not toolchain or toolchain.id == (way.backend.toolchain if way.backend else "")
        ]
        self._by_column: dict[str, list[_Way]] = {}

    def could_run(self, model: Model, column: Entry | None) -> bool:
        """False if nothing fits, or if a suite asks for it and is refused."""
        if (key := column.id if column else "") not in self._by_column:
            self._by_column[key] = self._ways_to(column)
        ways = [way for way in self._by_column[key] if self._takes(way, model)]
        return bool(ways) and not any(
            way.refused_blocks and way.refused_blocks & self.matching.models.mask(model)
            for way in ways
        )

    def _ways_to(self, column: Entry | None) -> list[_Way]:
        """The ways that fit this device or, for a compile config, some device."""
        devices = [column] if isinstance(column, Device) else self._devices
        alike: dict[object, list[_Way]] = {}
        for way in self._ways:
            if isinstance(column, Device) or way.config is column:
                needs = way.config and way.config.architectures, demands_of(way.config)
                alike.setdefault((way.backend and way.backend.id, needs), []).append(way)
        found = []
        for same in alike.values():
            backend, config, _ = same[0]
            if masks := [
                self.matching.device_mask(device)
                for device in devices
                if fits(compatibility.device_reasons(self.catalog, backend, config, device))
            ]:
                refused_blocks = reduce(or_, masks) & reduce(
                    or_, (way.refused_blocks for way in same)
                )
                found.append(_Way(backend, config, refused_blocks))
        return found

    def _takes(self, way: _Way, model: Model) -> bool:
        return way.backend is None or (
            fits(compatibility.format_reasons(self.catalog, way.backend, model.format))
            and fits(compatibility.op_reasons(self.catalog, way.backend, model, way.config))
        )


def _any_of(masked: Iterable[tuple[object, int]]) -> int:
    return reduce(or_, (mask for _, mask in masked), 0)
