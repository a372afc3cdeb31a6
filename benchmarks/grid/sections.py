"""A selection laid out as tables: one for each toolchain, with the rows and columns it uses."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from benchmarks.matrix import Matrix
from benchmarks.matrix.placements import Group
from benchmarks.matrix.rows import shared_rows, skipped_from
from catalog.core.entries import Backend, CompileConfig, Device, Entry, Kind, Model, Toolchain

COLUMN_KINDS: dict[str, Kind] = {"device": Device, "compile_config": CompileConfig}
COLUMNS_A_PAGE = 12
_MOST_ROWS, _FEWEST_ROWS = 50, 5
_RUNS_A_PAGE = 20_000
"""Each run on a page is looked up among the results, so crowded cells make for fewer rows."""


@dataclass(frozen=True, eq=False)
class Section:
    toolchain: Toolchain | None
    """None for a table of every toolchain. Runs without one have a toolchain without a name."""
    models: list[Model]
    columns: list[Entry | None]
    """None stands for the runs that have no compile config."""
    runs: int

    @property
    def rows_a_page(self) -> int:
        cells = max(len(self.models) * len(self.columns), 1)
        in_a_row = self.runs / cells * min(len(self.columns), COLUMNS_A_PAGE)
        return max(_FEWEST_ROWS, min(_MOST_ROWS, int(_RUNS_A_PAGE / max(in_a_row, 1))))


def dense_sections(matrix: Matrix, column_kind: Kind) -> list[Section]:
    """The largest first. A model or a column is there if it has a run, even a skipped one."""
    toolchains = {build.toolchain.id: build.toolchain for build in matrix.builds}
    models: dict[str, set[str]] = defaultdict(set)
    columns: dict[str, Counter[str]] = defaultdict(Counter)
    for part, weight in ((matrix, 1), (skipped_from(matrix), 0)):  # Skipped runs are not counted.
        modules: Counter[tuple[str, Group]] = Counter()
        for sources, row in shared_rows(part):
            used, count = set(), len(sources) * weight
            for build, group in row:
                used.add(toolchain := build.toolchain.id)
                if column_kind is Device:
                    modules[toolchain, group] += count
                else:
                    columns[toolchain][column_id(build.config)] += count * len(group.placements)
            for toolchain in used:
                models[toolchain].update(source.model.id for source in sources)
        for (toolchain, group), count in modules.items():
            for device, runs in Counter([item.device.id for item in group.placements]).items():
                columns[toolchain][device] += count * runs
    sections = [
        Section(
            toolchains[toolchain],
            [model for model in matrix.catalog.active(Model) if model.id in ids],
            _ordered([None, *matrix.catalog.active(column_kind)], columns[toolchain]),
            columns[toolchain].total(),
        )
        for toolchain, ids in models.items()
    ]
    return sorted(sections, key=lambda section: -section.runs)


def column_id(column: Entry | None) -> str:
    return column.id if column else ""


def heading_of(column: Entry | None) -> tuple[str, str]:
    """IREE names a config `[target][tags]`, so that its target can head several columns."""
    name = column.name if column else "no compile config"
    match = re.fullmatch(r"\[([^][]+)\]\[([^][]+)\]", name)
    return (match[1], match[2]) if match else ("", name)


def _ordered(candidates: list[Entry | None], runs: Counter[str]) -> list[Entry | None]:
    """By name. Where they fill several pages, those with many times the runs come first."""
    columns = [column for column in candidates if column_id(column) in runs]
    if len(columns) <= COLUMNS_A_PAGE:
        return columns
    family = {column_id(column): heading_of(column)[0] or column_id(column) for column in columns}
    sizes: Counter[str] = Counter()
    for column, name in family.items():
        sizes[name] += runs[column]
    most = max(sizes.values())

    def halvings(column: Entry | None) -> int:
        """Coarse, so that columns of about the same size stay in the order of their names."""
        return (most // max(sizes[family[column_id(column)]], 1)).bit_length()

    return sorted(columns, key=halvings)


def whole_section(matrix: Matrix, column_kind: Kind) -> list[Section]:
    """One table of all that the filters admit, with or without a run."""
    catalog, admits = matrix.catalog, matrix.selection.admits
    models = [model for model in catalog.active(Model) if admits(Model, model)]
    columns: list[Entry | None] = [*admitted_devices(matrix)]
    if column_kind is CompileConfig:
        columns = [None] if any(build.config is None for build in matrix.builds) else []
        columns += admitted_configs(matrix)
    return [Section(None, models, columns, matrix.count())] if models and columns else []


def admitted_devices(matrix: Matrix) -> list[Device]:
    return [item for item in matrix.catalog.active(Device) if matrix.selection.admits(Device, item)]


def admitted_configs(matrix: Matrix) -> list[CompileConfig]:
    """Whether or not a suite has them."""
    catalog, admits = matrix.catalog, matrix.selection.admits
    backends = {
        backend.id
        for backend in catalog.active(Backend)
        if admits(Backend, backend) and admits(Toolchain, catalog.get(Toolchain, backend.toolchain))
    }
    configs = catalog.active(CompileConfig)
    return [item for item in configs if item.backend in backends and admits(CompileConfig, item)]
