"""Whether a backend has the ops that a model needs. Expansion and coverage both ask here."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from catalog.core.entries import Backend, CompileConfig, Model, OpCapability
from catalog.core.frozen import Catalog, spellings
from catalog.core.keys import fold
from catalog.ops import dialects
from catalog.ops.demands import Demands, demands_of
from catalog.ops.graph import short_type

Need = tuple[str, str, bool]
"""An op, its data type, and whether its shapes are dynamic."""


class Gap(NamedTuple):
    """An op that a backend cannot run, and why."""

    op: str
    cause: str
    """`not_in_table`, `storage`, `data_type` or `dynamic_shape`."""
    detail: str = ""
    """The storage or the data type that it lacks."""

    def __str__(self) -> str:
        if self.cause == "not_in_table":
            return self.op
        return f"{self.op} ({self.detail or self.cause.replace('_', ' ')})"


class Needs:
    """A model's nodes, counted by what they ask of a table."""

    def __init__(self, dialect: str, counts: Counter[Need]) -> None:
        self.dialect, self.counts = dialect, counts
        self.keys = frozenset(counts)
        self.nodes = counts.total()

    @cached_property
    def ops(self) -> frozenset[str]:
        return frozenset(op for op, _, _ in self.counts)

    @cached_property
    def spelled_as(self) -> str:
        return self.dialect or dialects.guess(self.ops)

    @cached_property
    def in_edge_names(self) -> "Needs":
        counts: Counter[Need] = Counter()
        for (op, data_type, dynamic), count in self.counts.items():
            if name := dialects.edge_name(op):
                counts[name, data_type, dynamic] += count
        return Needs(self.dialect and dialects.EDGE, counts)


class OpTable:
    """One version of a backend's table. It judges each need once, however many models have it."""

    def __init__(self, rows: Iterable[OpCapability], dialect: str = "") -> None:
        self.rows = {row.name: row for row in rows}
        self._by_name = {name: row for row in self.rows.values() for name in spellings(row)}
        self._stated = bool(dialect)
        self.dialect = dialect.lower() or dialects.guess(self.rows)
        self._verdicts: dict[Demands, tuple[set[Need], dict[Need, Gap]]] = {}

    def comparable(self, needs: Needs) -> Needs:
        """The needs in this table's names, where renaming is all that it takes."""
        renames = self.dialect == dialects.EDGE and needs.dialect in ("", dialects.CORE_ATEN)
        return needs.in_edge_names if renames else needs

    def foreign_dialect(self, needs: Needs) -> str:
        """The dialect of needs that cannot be looked up here; empty if they can."""
        both_torch = self.dialect == dialects.EDGE and needs.spelled_as in dialects.TORCH
        if needs.dialect and (self._stated or both_torch):
            return "" if needs.dialect == self.dialect else needs.dialect
        if both_torch:
            unlisted = needs.ops - self.rows.keys()
            return dialects.ATEN if any(map(dialects.is_rewritten, unlisted)) else ""
        # A dialect that is only guessed yields to the evidence of a shared name.
        differs = self.dialect and needs.spelled_as != self.dialect
        return needs.spelled_as if differs and self.rows.keys().isdisjoint(needs.ops) else ""

    def gaps(self, needs: Needs, demands: Demands) -> dict[Gap, int]:
        """How many nodes each gap keeps off the backend."""
        met, unmet = self._verdicts.setdefault(demands, (set(), {}))
        counts: dict[Gap, int] = {}
        for need in needs.keys - met:
            if gap := unmet.get(need) or self._judge(need, demands):
                unmet[need] = gap
                counts[gap] = counts.get(gap, 0) + needs.counts[need]
            else:
                met.add(need)
        return counts

    def _judge(self, need: Need, demands: Demands) -> Gap | None:
        op, data_type, dynamic = need
        row = self._by_name.get(fold(op)) or self._by_name.get(fold(dialects.twin(op)))
        if row is None or "unreachable" in row.tags:
            return Gap(op, "not_in_table")
        storages = {"texture": row.texture, "buffer": row.buffer}
        if not storages.get(demands.storage, any(storages.values())):
            return Gap(op, "storage", demands.storage)
        if data_type and row.data_types and data_type not in map(short_type, row.data_types):
            return Gap(op, "data_type", data_type)
        if (dynamic or demands.dynamic_shapes) and not row.dynamic_shape:
            return Gap(op, "dynamic_shape")
        return None


class OpIndex:
    """A catalog's tables and its models' needs. Get it with `catalog.derive(OpIndex)`."""

    def __init__(self, catalog: Catalog) -> None:
        rows = defaultdict(list)
        for row in catalog.active(OpCapability):
            rows[row.backend, row.version].append(row)
        self.tables = {
            (backend, version): OpTable(table, catalog.get(Backend, backend).op_dialect)
            for (backend, version), table in rows.items()
        }
        self._needs: dict[str, Needs] = {}

    def needs(self, model: Model) -> Needs:
        if model.id not in self._needs:
            counts: Counter[Need] = Counter()
            for use in model.ops:
                counts[use.op, short_type(use.data_type), use.dynamic] += use.count
            self._needs[model.id] = Needs(model.op_dialect.lower(), counts)
        return self._needs[model.id]


def lacking_ops(
    catalog: Catalog, model: Model, backend: Backend, config: CompileConfig | None = None
) -> list[str]:
    """The ops that the backend is known to lack. What is unknown is not lacking."""
    index = catalog.derive(OpIndex)
    if (table := index.tables.get((backend.id, backend.op_version))) is None:
        return []
    needs = table.comparable(index.needs(model))
    gaps = table.gaps(needs, demands_of(config))
    return sorted(map(str, gaps)) if gaps and not table.foreign_dialect(needs) else []
