"""The second half of a run: execution config, device, input and axis values."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import msgspec

from benchmarks.matrix import fingerprints
from benchmarks.matrix.holes import Holes, Masked
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.matching import Effect, Matching
from benchmarks.matrix.modules import Module
from benchmarks.matrix.names import Names
from benchmarks.matrix.stages import RunStage
from catalog.core.entries import Axis, AxisValue, Device, Entry, ExecutionConfig, Input

K = TypeVar("K")

AxisValues = tuple[tuple[Axis, AxisValue], ...]
"""The axes that are not at their default, by position."""


class Placement(msgspec.Struct, eq=False):
    """Where and how a module is run. Many modules share one."""

    execution: ExecutionConfig | None
    device: Device
    input: Input | None
    axes: AxisValues
    mask: int
    id_tail: bytes
    """What follows the module's ID in the text that the run's is the hash of."""
    names: Names

    @property
    def entries(self) -> list[Entry | None]:
        return [self.execution, self.device, self.input, *[value for _, value in self.axes]]

    @property
    def name(self) -> str:
        """What follows the module's name in the run's."""
        values = [value for _, value in self.axes]
        return self.names.of(self.execution, self.input, self.device, *values)

    @property
    def fields(self) -> dict[str, Any]:
        """Those that a run has from it, apart from the run stage's."""
        data = self.input
        fields: dict[str, Any] = {
            "execution_config": self.execution and self.execution.name,
            "device": self.device.name,
            "input": data and data.name,
        }
        if self.axes:
            fields["axes"] = {axis.name: value.name for axis, value in self.axes}
        if data and data.source:
            fields["input_source"] = data.source
        if data and data.checksum:
            fields["input_checksum"] = data.checksum
        if self.device.pinned_cores:
            fields["pinned_cores"] = self.device.pinned_cores
        return fields

    def fill(self, module: Module, rule_flags: tuple[str, ...]) -> "Execution":
        """For every module of this one's shape."""
        reads, (imported, compiled) = module.build.reads, module.definition
        device, values = reads.of_device[self.device.id], [value for _, value in self.axes]
        keys = map(key_of, (self.execution, self.input, *values))
        key = (compiled.shape, device.shape, rule_flags, *keys)
        if (stage := reads.run_stages.get(key)) is None:
            given = imported.masked.values | compiled.masked.values | device.values
            stage = RunStage(reads, given, self.execution, self.input, values, rule_flags)
            reads.run_stages.keep(key, stage)
        digest = fingerprints.of_placement(stage.definition, self.device, device)
        holes = compiled.holes + b" " + stage.holes if compiled.holes else stage.holes
        return Execution(stage, device, digest, holes)

    def schedule(self, effect: Effect) -> dict[str, Any]:
        """Where CI sends the run, and for how long. A rule's word wins over the device's."""
        return {
            "runner": effect.runner or self.device.runner or None,
            "timeout_minutes": effect.timeout_minutes or self.device.timeout_minutes,
        }


class Execution(NamedTuple):
    """A placement, filled."""

    stage: RunStage
    device: Masked
    """What goes in the stage's holes for the device."""
    digest: bytes
    """The placement's part in a run's fingerprint."""
    holes: Holes
    """Those of the compile and run stages, which decide the module's part."""


class Group:
    """Placements that many modules share, with the mask that those modules have."""

    def __init__(self, placements: list[Placement], mask: int, matching: Matching) -> None:
        self.placements, self.mask, self._matching = placements, mask, matching
        self.id_tails = [placement.id_tail for placement in placements]
        self.cache: dict[object, Any] = {}
        """For whoever derives something from the whole group to keep it in."""

    def __len__(self) -> int:
        return len(self.placements)

    @cached_property
    def suites(self) -> list[tuple[str, ...]]:
        suites, blocks = self._matching.suites, self.mask & self._matching.block_bits
        return [suites[placement.mask & blocks] for placement in self.placements]

    @cached_property
    def effects(self) -> list[Effect]:
        effects, rules = self._matching.effects, self.mask & self._matching.rule_bits
        return [effects[placement.mask & rules] for placement in self.placements]

    def pick(self, indices: Iterable[int]) -> "Group":
        return Group([self.placements[index] for index in indices], self.mask, self._matching)

    def split(self, labels: Iterable[K]) -> dict[K, "Group"]:
        """Given a label for each placement, the group of each label. If all agree, it is this."""
        listed = list(labels)
        if listed and listed.count(listed[0]) == len(listed):
            return {listed[0]: self}
        positions: dict[K, list[int]] = {}
        for position, label in enumerate(listed):
            positions.setdefault(label, []).append(position)
        return {label: self.pick(chosen) for label, chosen in positions.items()}
