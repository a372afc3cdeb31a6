"""One page of a section: what each of its cells holds, or why it holds nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from benchmarks.grid.gaps import Gaps
from benchmarks.grid.sections import column_id
from benchmarks.matrix import Batch, Matrix, matrix_of
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.placements import Group
from benchmarks.matrix.rows import skipped_from
from benchmarks.results.latest import State, results_version, states_of
from catalog.core.entries import Device, Entry, Model, Rule, Toolchain

STATES = (State.PASSED, State.FAILED, State.OUTDATED, State.NO_RESULT)
LABELS = {
    **{state.value: state.label for state in STATES},
    "skipped": "skipped",
    "incompatible": "incompatible",
    "not_in_suite": "not in a suite",
    "filtered": "outside the filters",
}
"""The states of runs, and then why a cell may have none."""

Place = tuple[str, str]
"""The IDs of a cell's model and column."""
Tally = dict[Place, Counter[State]]
"""Each cell's runs, counted by their state."""


@dataclass
class Cell:
    gap: str = ""
    """Why the cell has no run, if so: one of `LABELS`."""
    skipped: int = 0
    rules: list[Rule] = field(default_factory=list)
    """Those that skip some or all of its runs."""


class Sheet:
    def __init__(
        self,
        matrix: Matrix,
        toolchain: Toolchain | None,
        models: Sequence[Model],
        columns: Sequence[Entry | None],
    ) -> None:
        self._toolchain = toolchain
        self._models = {model.id for model in models}
        self._columns = {column_id(column): column for column in columns}
        self._by_device = isinstance(columns[0], Device)
        self._on_these_devices = Memo(self._pick_devices)
        self.runs = list(self._batches(matrix))
        """Each batch, with the column of each of its runs."""
        self.tallied: tuple[object, Tally] = (None, {})
        """The last tally, after the version of the results that it was made from."""
        self.cells = {(model.id, column): Cell() for model in models for column in self._columns}
        self._note_skips(matrix)
        empty = self.cells.keys() - _places(self.runs)
        if any(not self.cells[place].skipped for place in empty):
            self._note_gaps(matrix, empty)
        for place in empty:
            if self.cells[place].skipped:
                self.cells[place].gap = "skipped"

    def _note_skips(self, matrix: Matrix) -> None:
        matching = matrix.index.matching
        masks: dict[Place, int] = {}
        for (module, group), columns in self._batches(skipped_from(matrix)):
            skips = module.mask & matching.skip_bits
            for placement, column in zip(group.placements, columns, strict=True):
                place = module.source.model.id, column
                masks[place] = masks.get(place, 0) | skips & placement.mask
                self.cells[place].skipped += 1
        for place, mask in masks.items():
            self.cells[place].rules = list(matching.rules_in(mask))

    def _note_gaps(self, matrix: Matrix, empty: set[Place]) -> None:
        elsewhere: set[Place] = set()
        if matrix is not (whole := matrix_of(matrix.catalog)):
            elsewhere = _places([*self._batches(whole), *self._batches(skipped_from(whole))])
        gaps = Gaps(matrix, self._toolchain)
        for model, column in empty - elsewhere:
            fits = gaps.could_run(matrix.catalog.get(Model, model), self._columns[column])
            self.cells[model, column].gap = "not_in_suite" if fits else "incompatible"
        for place in empty & elsewhere:
            self.cells[place].gap = "filtered"

    def _batches(self, matrix: Matrix) -> Iterator[tuple[Batch, list[str]]]:
        """The matrix's runs that fall on this sheet, with the column of each."""
        for source in matrix.sources:
            if source.model.id not in self._models:
                continue
            for module, group in matrix.batches_of(source):
                if self._toolchain and module.build.toolchain.id != self._toolchain.id:
                    continue
                if self._by_device:
                    part, columns = self._on_these_devices[group]
                    if columns:
                        yield Batch(module, part), columns
                elif (column := column_id(module.build.config)) in self._columns:
                    yield Batch(module, group), [column] * len(group)

    def _pick_devices(self, group: Group) -> tuple[Group, list[str]]:
        placements = enumerate(group.placements)
        shown = [position for position, item in placements if item.device.id in self._columns]
        part = group if len(shown) == len(group) else group.pick(shown)
        return part, [item.device.id for item in part.placements]


def tallies(sheets: Sequence[Sheet]) -> list[Tally]:
    """One for each sheet, which keeps it until the results change."""
    version = results_version()
    if stale := [sheet for sheet in sheets if sheet.tallied[0] != version]:
        states = iter(states_of([batch for sheet in stale for batch, _ in sheet.runs]))
        for sheet in stale:
            sheet.tallied = version, _tally(sheet, states)
    return [sheet.tallied[1] for sheet in sheets]


def _tally(sheet: Sheet, states: Iterator[list[State]]) -> Tally:
    """Takes the next of `states` for each of the sheet's batches."""
    by_model: dict[str, Counter[tuple[str, State]]] = {}
    for batch, columns in sheet.runs:
        counts = by_model.setdefault(batch.module.source.model.id, Counter())
        counts.update(zip(columns, next(states), strict=True))
    tally: Tally = {}
    for model, counts in by_model.items():
        for (column, state), count in counts.items():
            tally.setdefault((model, column), Counter())[state] = count
    return tally


def _places(runs: list[tuple[Batch, list[str]]]) -> set[Place]:
    return {
        (batch.module.source.model.id, item) for batch, columns in runs for item in set(columns)
    }
