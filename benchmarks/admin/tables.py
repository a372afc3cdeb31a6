"""One table of the matrix page, as `benchmarks/matrix.html` shows it."""

from collections import Counter
from functools import partial
from itertools import groupby

from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode

from benchmarks.admin.selecting import Chosen
from benchmarks.grid.sections import COLUMN_KINDS, COLUMNS_A_PAGE, Section, column_id, heading_of
from benchmarks.grid.sheets import LABELS, STATES, Cell, Sheet, Tally
from benchmarks.results.latest import State
from catalog.admin.pages import plural
from catalog.admin.paging import Paged
from catalog.core.entries import Entry, Rule

_NARROW = 7
"""With no more columns than this, two tables fit side by side."""


class Table:
    """`by` is the filter that its columns stand for. Its rows come with `fill`."""

    def __init__(
        self, request: HttpRequest, chosen: Chosen, by: str, section: Section, one_of_many: bool
    ) -> None:
        self._chosen, self._by, toolchain = chosen, by, section.toolchain
        self._own_filter = {"toolchain": toolchain.name} if toolchain and toolchain.id else {}
        self.title = (toolchain.name or "No toolchain") if toolchain else "All toolchains"
        self.runs = section.runs

        # Paging one table of several leaves the others behind, as they have pages of their own.
        alone = self._own_filter | {"t": ""} if self._own_filter and one_of_many else {}
        self.address = chosen.url("matrix", **chosen.settings | alone) if alone else ""
        self.models = Paged(request, section.models, section.rows_a_page, "models", "p", alone)
        noun = plural(COLUMN_KINDS[by])
        self.columns = Paged(request, section.columns, COLUMNS_A_PAGE, noun, "c", alone)
        self.wide = len(self.columns) > _NARROW or not one_of_many

        key = ("sheet", by, toolchain and toolchain.id, self.models.number, self.columns.number)
        make = partial(Sheet, chosen.matrix, toolchain, list(self.models), list(self.columns))
        self.sheet = chosen.kept(key, make)
        self.rows: list[tuple[str, str, str]] = []
        """Each model's name and address, and the HTML of its cells."""
        self.footnotes: dict[str, tuple[str, Rule]] = {}
        """The skip rules with their letters, by ID."""

    def groups(self) -> list[tuple[str, int]]:
        """The headings above several columns, each with how many it spans, if there are any."""
        names = [heading_of(column)[0] for column in self.columns]
        return [(name, len(list(run))) for name, run in groupby(names)] if any(names) else []

    def headers(self) -> list[tuple[str, str]]:
        return [
            (heading_of(column)[1], self._runs_url(**self._filter(self._by, column)))
            for column in self.columns
        ]

    def fill(self, tally: Tally) -> None:
        """Cells are written here: a template would take longer over them than over all else."""
        # A cell's address is its row's start and its column's ending, each encoded once.
        endings = {
            column_id(column): f"&{urlencode(self._filter(self._by, column))}" if column else ""
            for column in self.columns
        }
        for model in self.models:
            of_model = self._filter("model", model)
            start = self._runs_url(**of_model, **{self._by: ""})
            cells = []
            for column, ending in endings.items():
                place = model.id, column
                states = tally.get(place) or Counter()
                cells.append(self._cell(self.sheet.cells[place], states, start + ending))
            html = format_html_join("", "{}", zip(cells))
            self.rows.append((model.name, self._runs_url(**of_model), html))

    def _filter(self, name: str, entry: Entry | None) -> dict[str, str]:
        return {name: self._chosen.matrix.catalog.reference(entry)} if entry else {}

    def _runs_url(self, **filters: str) -> str:
        return self._chosen.url("runs", **self._own_filter | filters)

    def _cell(self, cell: Cell, states: Counter[State], address: str) -> str:
        marks = {state.value: f"{states[state]:,}" for state in STATES if states[state]}
        if marks and cell.rules:
            said = [*_in_words(marks), f"{cell.skipped:,} skipped"]
            marks["skipped"] = ""
        else:
            marks = marks or {cell.gap: ""}
            said = _in_words(marks)
        said += [f"{rule.name}: {rule.reason}" for rule in cell.rules]
        letters = ",".join(map(self._footnote, cell.rules))
        return format_html(
            '<td class="{0}"><a href="{1}" title="{2}" aria-label="{2}">{3}{4}</a></td>',
            next(mark for mark in ("failed", "outdated", *marks) if mark in marks),
            address,
            "; ".join(said),
            format_html_join("", '<span class="mark {}">{}</span>', marks.items()),
            format_html("<sup>{}</sup>", letters) if letters else "",
        )

    def _footnote(self, rule: Rule) -> str:
        letter, _ = self.footnotes.setdefault(rule.id, (_letters(len(self.footnotes)), rule))
        return letter


def _in_words(marks: dict[str, str]) -> list[str]:
    return [f"{count} {LABELS[mark]}".lstrip() for mark, count in marks.items()]


def _letters(number: int) -> str:
    """A footnote's mark: a to z, then aa. A digit would read as a count."""
    before, last = divmod(number, 26)
    return (_letters(before - 1) if before else "") + chr(ord("a") + last)
