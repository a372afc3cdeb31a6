"""How long runs are expected to take, relative to each other.

Weights are whole numbers, so that their sums are the same in any order and on any machine.
"""

from collections.abc import Iterable, Mapping

from benchmarks.matrix.placements import Group, Placement
from catalog.core.entries import Durations, Entry
from catalog.core.frozen import Catalog

_TYPICAL = 4096
_MOST = 10.0**12


class Factors:
    """One kind's share in a run's weight. An entry that was never measured counts as typical."""

    def __init__(self, tables: Iterable[Mapping[str, float]]) -> None:
        known: dict[str, float] = {}
        for table in tables:
            known |= {entry: max(value, known.get(entry, 0)) for entry, value in table.items()}
        typical = sorted(known.values())[len(known) // 2] if known else 1
        self.by_id: dict[str | None, int] = {
            entry: max(1, round(min(value / typical, _MOST) * _TYPICAL))
            for entry, value in known.items()
        }

    def of(self, entry: Entry | None) -> int:
        return self.by_id.get(entry.id, _TYPICAL) if entry else _TYPICAL


class Weights:
    """A run weighs its model's factor, times its compile config's, times its placement's."""

    def __init__(self, catalog: Catalog) -> None:
        tables = catalog.active(Durations)
        self.models = Factors(table.models for table in tables)
        self.compile_configs = Factors(table.compile_configs for table in tables)
        self._executions = Factors(table.execution_configs for table in tables)
        self._devices = Factors(table.devices for table in tables)

    def of_placements(self, placements: list[Placement]) -> list[int]:
        if not (self._executions.by_id or self._devices.by_id):
            return [_TYPICAL * _TYPICAL] * len(placements)
        of_execution, of_device = self._executions.by_id.get, self._devices.by_id.get
        return [
            of_execution(item.execution.id if item.execution else None, _TYPICAL)
            * of_device(item.device.id, _TYPICAL)
            for item in placements
        ]

    def of_group(self, group: Group) -> int:
        if (weight := group.cache.get(self)) is None:
            weight = group.cache[self] = sum(self.of_placements(group.placements))
        return weight
