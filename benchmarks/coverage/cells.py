"""One model against one op table."""

from typing import Any

from benchmarks.matrix.compatibility import format_reasons
from benchmarks.matrix.ops import Gap, OpIndex, OpTable
from catalog.core.entries import Backend, CompileConfig, Model
from catalog.core.frozen import Catalog
from catalog.core.problems import NotFoundError, suggest
from catalog.ops import dialects
from catalog.ops.demands import demands_of

Cell = dict[str, Any]


class Target:
    """A backend with one version of its table, as a compile config uses it."""

    def __init__(
        self, catalog: Catalog, backend: Backend, version: str, config: CompileConfig | None = None
    ) -> None:
        self.catalog, self.backend, self.version = catalog, backend, version
        self.demands = demands_of(config)
        self.name = catalog.full_name(backend)
        self._index = catalog.derive(OpIndex)
        self.table = self._index.tables.get((backend.id, version))

    def cell(self, model: Model) -> Cell:
        """`state` is `full` or `partial` or, without figures, `unknown` or `incompatible`."""
        if reason := next(format_reasons(self.catalog, self.backend, model.format), None):
            return _without_figures("incompatible", reason.code, reason.message)
        if self.table is None:
            return self._without_table()
        needs = self.table.comparable(self._index.needs(model))
        if not needs.nodes:
            fix = "Read its file with `inspect_model FILE --save MODEL`."
            return _without_figures("unknown", "no_op_list", "The model has no op list.", fix)
        if dialect := self.table.foreign_dialect(needs):
            message = f"The model's op names are {dialect}; the table's are {self.table.dialect}."
            fix = dialects.step_between(dialect, self.table.dialect)
            return _without_figures("unknown", "dialect", message, fix)
        gaps = self.table.gaps(needs, self.demands)
        supported = needs.nodes - sum(gaps.values())
        return {
            "state": "partial" if gaps else "full",
            "nodes": needs.nodes,
            "supported": supported,
            "share": supported / needs.nodes,
            "unsupported": [
                {"op": op, "count": count, "cause": cause, "detail": detail}
                for (op, cause, detail), count in sorted(gaps.items(), key=_largest_first)
            ],
            "reason": None,
        }

    def _without_table(self) -> Cell:
        if versions := versions_of(self.catalog, self.backend):
            message = f"{self.name} has no op table in force."
            fix = f"Set its op_version to one of {', '.join(versions)}."
        else:
            message, fix = f"{self.name} has no op table.", "Load one with `import_ops`."
        return _without_figures("unknown", "no_op_table", message, fix)


def versions_of(catalog: Catalog, backend: Backend) -> list[str]:
    return sorted(
        version for owner, version in catalog.derive(OpIndex).tables if owner == backend.id
    )


def table_of(catalog: Catalog, backend: Backend, version: str) -> OpTable:
    """Raises NotFoundError with the versions that there are."""
    if table := catalog.derive(OpIndex).tables.get((backend.id, version)):
        return table
    hint = suggest(version, versions_of(catalog, backend)) or " Load one with `import_ops`."
    raise NotFoundError(f"{catalog.full_name(backend)} has no op table {version!r}.{hint}")


def _largest_first(item: tuple[Gap, int]) -> tuple[int, Gap]:
    return -item[1], item[0]


def _without_figures(state: str, code: str, message: str, fix: str = "") -> Cell:
    reason = {"code": code, "message": message, "fix": fix}
    figures = dict.fromkeys(("nodes", "supported", "share"))
    return {"state": state, **figures, "unsupported": [], "reason": reason}
