"""Which blocks and rules of a catalog select a run, whether or not its matrix has the run."""

from collections.abc import Container
from typing import NamedTuple, TypeVar

from benchmarks.matrix.cache import Memo
from benchmarks.matrix.index import Index
from benchmarks.matrix.matching import MatchedOptions
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.placements import Placement
from benchmarks.matrix.stages import options_of
from catalog.core import entries
from catalog.core.entries import Entry, Rule
from catalog.core.frozen import Catalog

E = TypeVar("E", bound=Entry | None)


class Standing(NamedTuple):
    """How one catalog's blocks and rules see some of a run's entries."""

    mask: int
    options: MatchedOptions

    def joined(self, other: "Standing") -> "Standing":
        return Standing(self.mask & other.mask, self.options + other.options)


Selectors = tuple[bool, int]
"""Whether any block selects a run, and the bits of those blocks and rules that a cause may name."""


class SelectedBy(NamedTuple):
    """`Selectors`, spelled out."""

    in_suite: bool
    suites: list[str]
    """The IDs of the edited ones."""
    rules: list[Rule]
    """Those that were edited, skip or add flags, in the order in which they apply."""

    def extra_flags(self) -> dict[str, tuple[str, ...]]:
        return {rule.id: rule.extra_flags for rule in self.rules if rule.extra_flags}


class View:
    """One catalog's view of runs that may come from the other."""

    def __init__(self, catalog: Catalog, edited: Container[str]) -> None:
        self.catalog, self._index = catalog, catalog.derive(Index)
        self.matching = matching = self._index.matching
        self._settings: dict[object, Standing] = {}
        self._devices = Memo(self._device)
        rules = [r for r in matching.rules if r.id in edited or r.skip or r.extra_flags]
        self._telling = sum(map(matching.rule_bit, rules))
        self._telling |= sum(bits for suite, bits in matching.suite_bits.items() if suite in edited)

    def source(self, source: Source) -> Standing:
        model, config = self._own(source.model), self._own(source.config)
        masks = {other and other.id: mask for other, mask in self.matching.imports(model)}
        return self._standing(masks.get(config and config.id, 0), config)

    def build(self, build: Build) -> Standing:
        config, backend = self._own(build.config), self._own(build.backend)
        toolchain = self._own(build.toolchain) if backend else None
        return self._standing(self.matching.build_mask(config, backend, toolchain), config)

    def placement(self, placement: Placement) -> Standing:
        members = (placement.execution, placement.input, *[value for _, value in placement.axes])
        key = tuple([entry and entry.id for entry in members])
        if (standing := self._settings.get(key)) is None:
            standing = self._settings[key] = self._setting(placement)
        return Standing(standing.mask & self._devices[placement.device.id], standing.options)

    def lacks_ops(self, own: Source, build: Build) -> bool:
        """Whether one of its sources lacks ops for the build, which may be the other catalog's."""
        return _identity(build) in map(_identity, self._index.profiles[own].lacking_ops)

    def selectors(self, module: Standing, placement: Standing) -> Selectors:
        mask = module.mask & placement.mask
        mask &= self.matching.option_masks[module.options + placement.options]
        return bool(mask & self.matching.block_bits), mask & self._telling

    def selected_by(self, selectors: Selectors) -> SelectedBy:
        in_suite, mask = selectors
        suites = [suite for suite, bits in self.matching.suite_bits.items() if bits & mask]
        return SelectedBy(in_suite, suites, list(self.matching.rules_in(mask)))

    def _setting(self, placement: Placement) -> Standing:
        """All of a placement but its device."""
        execution, matching = self._own(placement.execution), self.matching
        values = {axis.id: self._own(value) for axis, value in placement.axes}
        mask = matching.execution_configs.mask(execution)
        mask &= matching.inputs.mask(self._own(placement.input))
        for axis, dimension in matching.axes.items():
            mask &= dimension.mask(values[axis]) if axis in values else dimension.default_mask()
        return self._standing(mask, execution, *values.values())

    def _device(self, device_id: str) -> int:
        device = self.catalog.table(entries.Device).by_id.get(device_id)
        return self.matching.device_mask(device) if device else 0

    def _own(self, entry: E) -> E:
        """This catalog's version of the entry, if it has one."""
        if not isinstance(entry, Entry):
            return entry
        return self.catalog.table(type(entry)).by_id.get(entry.id, entry)

    def _standing(self, mask: int, *configs: entries.Config | None) -> Standing:
        return Standing(mask, self.matching.matched_options(options_of(*configs)))


def _identity(build: Build) -> tuple[bytes, str | None]:
    return build.id_tail, build.backend.id if build.backend else None
