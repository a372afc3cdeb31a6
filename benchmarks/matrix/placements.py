"""The second half of a run: execution config, device, input and axis values."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from benchmarks.matrix import fingerprints, ids
from benchmarks.matrix.holes import Holes
from benchmarks.matrix.matching import Effect
from benchmarks.matrix.modules import Module, options_of
from benchmarks.matrix.templates import Scope, present, stage_fields
from catalog.core.entries import Axis, AxisValue, Device, Entry, ExecutionConfig, Input, Stage

K = TypeVar("K")


class Placement:
    """Where and how a module is run. Many modules share one."""

    __slots__ = ("axes", "device", "execution", "id_tail", "input", "mask")

    def __init__(
        self,
        execution: ExecutionConfig | None,
        device: Device,
        data: Input | None,
        axes: tuple[tuple[Axis, AxisValue], ...],
        mask: int,
    ) -> None:
        self.execution, self.device, self.input, self.mask = execution, device, data, mask
        self.axes = axes
        """The axes that are not at their default, by position."""
        self.id_tail = ids.id_tail(self.keys)

    @property
    def keys(self) -> list[tuple[int, str]]:
        """The positions and keys that follow the module's ID in the run's."""
        fixed = [(1, ids.key_of(self.execution)), (2, self.device.key), (3, ids.key_of(self.input))]
        return fixed + [(axis.position, value.key) for axis, value in self.axes]

    @property
    def entries(self) -> list[Entry | None]:
        return [self.execution, self.device, self.input, *(value for _, value in self.axes)]

    @property
    def name(self) -> str:
        """What follows the module's name in the run's."""
        execution = f" {self.execution.name}" if self.execution else ""
        data = f" with {self.input.name}" if self.input else ""
        axes = "".join([f" {axis.name}={value.name}" for axis, value in self.axes])
        return f"{execution}{data} @ {self.device.name}{axes}"

    def fill(self, module: Module, rule_flags: tuple[str, ...]) -> "Execution":
        """The run stage for every module of this one's shape."""
        catalog, toolchain = module.build.catalog, module.build.toolchain
        definition = module.definition
        values = [value for _, value in self.axes]
        given = definition.imported.masked.values | definition.compiled.masked.values
        roots = {"execution": self.execution, "device": self.device, "input": self.input}
        extra_flags = [*(flag for value in values for flag in value.flags), *rule_flags]
        scope = Scope(catalog, {**roots, "toolchain": toolchain}, given, values, extra_flags)
        stage = scope.stage(toolchain.run_stage)
        configs = (self.execution, *values)
        digest, holes = fingerprints.of_placement(catalog, configs, self.device, self.input, stage)
        return Execution(self, stage, given["options"] | options_of(*configs), digest, holes)

    def schedule(self, effect: Effect) -> dict[str, Any]:
        """Where CI sends the run, and for how long. A rule's word wins over the device's."""
        return {
            "runner": effect.runner or self.device.runner or None,
            "timeout_minutes": effect.timeout_minutes or self.device.timeout_minutes,
        }


class Execution(NamedTuple):
    """A placement's run stage and options, with holes for a module's values."""

    placement: Placement
    stage: Stage
    options: dict[str, Any]
    digest: bytes
    holes: Holes
    """Those of the stage, which decide the module's part in the fingerprint."""

    @property
    def fields(self) -> dict[str, Any]:
        """The fields that a run has from its placement."""
        placement = self.placement
        data = placement.input
        optional = {
            "axes": {axis.name: value.name for axis, value in placement.axes},
            "input_source": data and data.source,
            "input_checksum": data and data.checksum,
            "pinned_cores": placement.device.pinned_cores,
        }
        return {
            "execution_config": placement.execution and placement.execution.name,
            "device": placement.device.name,
            "input": data and data.name,
            **present(optional),
            **stage_fields("run", self.stage),
            "options": self.options,
        }


class Group:
    """Placements with the suites and the rules' effect that each has, shared by many modules."""

    __slots__ = ("cache", "effects", "id_tails", "placements", "suites")

    def __init__(
        self, placements: list[Placement], suites: list[tuple[str, ...]], effects: list[Effect]
    ) -> None:
        self.placements, self.suites, self.effects = placements, suites, effects
        self.id_tails = [placement.id_tail for placement in placements]
        self.cache: dict[object, Any] = {}
        """For whoever derives something from the whole group to keep it in."""

    def __len__(self) -> int:
        return len(self.placements)

    def pick(self, indices: Iterable[int]) -> "Group":
        chosen = list(indices)
        return Group(
            [self.placements[index] for index in chosen],
            [self.suites[index] for index in chosen],
            [self.effects[index] for index in chosen],
        )

    def split(self, labels: Iterable[K]) -> dict[K, "Group"]:
        """Given a label for each placement, the group of each label. If all agree, it is this."""
        listed = list(labels)
        if listed and listed.count(listed[0]) == len(listed):
            return {listed[0]: self}
        positions: dict[K, list[int]] = {}
        for position, label in enumerate(listed):
            positions.setdefault(label, []).append(position)
        return {label: self.pick(chosen) for label, chosen in positions.items()}
