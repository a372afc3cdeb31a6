"""The matrix page: models against devices or compile configs."""

from collections import Counter
from functools import partial
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode

from benchmarks.admin.links import url
from benchmarks.admin.selecting import Chosen, filtered
from benchmarks.grid.sections import (
    COLUMN_KINDS,
    COLUMNS_A_PAGE,
    Section,
    column_id,
    dense_sections,
    heading_of,
    whole_section,
)
from benchmarks.grid.sheets import LABELS, STATES, Cell, Sheet, Tally, tallies
from benchmarks.questions.emptiness import why_empty
from benchmarks.results.latest import State
from catalog.admin.pages import plural, render
from catalog.admin.paging import Paged
from catalog.core.entries import Entry, Rule
from catalog.core.problems import BenchgridError, suggest

_SECTIONS_A_PAGE = 12
_NARROW = 7
"""With no more columns than this, two tables fit side by side."""


@filtered("columns", "empty")
def page(request: HttpRequest, chosen: Chosen) -> HttpResponse:
    matrix, by = chosen.matrix, chosen.settings.get("columns", "device")
    if by not in COLUMN_KINDS:
        raise BenchgridError(f"The columns cannot be {by[:80]!r}.{suggest(by, COLUMN_KINDS)}")
    sections: list[Section] = []
    if "empty" not in chosen.settings:
        sections = chosen.kept(("dense", by), partial(dense_sections, matrix, COLUMN_KINDS[by]))
    sections = sections or whole_section(matrix, COLUMN_KINDS[by])
    shown = Paged(request, sections, _SECTIONS_A_PAGE, "toolchains", "t")
    tables = [_Table(request, chosen, by, section, len(sections) > 1) for section in shown]
    for table, tally in zip(tables, tallies([table.sheet for table in tables]), strict=True):
        table.fill(tally)
    count = sum(section.runs for section in sections)
    return render(
        request,
        "benchmarks/matrix.html",
        "Matrix",
        chosen=chosen,
        by=by,
        count=count,
        why_empty=[] if count or matrix.sieves else why_empty(matrix.catalog, matrix.selection),
        tables=tables,
        page=shown,
        legend=[item for item in LABELS.items() if chosen.filters or item[0] != "filtered"],
    )


class _Table:
    """Cells are written here: a template would take longer over them than all else on the page."""

    def __init__(
        self, request: HttpRequest, chosen: Chosen, by: str, section: Section, one_of_many: bool
    ) -> None:
        self.chosen, self.by, self.section = chosen, by, section
        self.catalog, toolchain = chosen.matrix.catalog, section.toolchain
        self.title = (toolchain.name or "No toolchain") if toolchain else "All toolchains"
        self.own = {"toolchain": toolchain.name} if toolchain and toolchain.id else {}
        # Paging one table of several leaves the others behind, as they have pages of their own.
        alone = self.own | {"t": ""} if self.own and one_of_many else {}
        self.alone = alone and chosen.url("matrix", **chosen.settings, **self.own)
        self.models = Paged(request, section.models, section.rows_a_page, "models", "p", alone)
        noun = plural(COLUMN_KINDS[by])
        self.columns = Paged(request, section.columns, COLUMNS_A_PAGE, noun, "c", alone)
        self.wide = len(self.columns) > _NARROW or not one_of_many
        key = ("sheet", by, toolchain and toolchain.id, self.models.number, self.columns.number)
        make = partial(Sheet, chosen.matrix, toolchain, list(self.models), list(self.columns))
        self.sheet = chosen.kept(key, make)
        self.rules: dict[str, tuple[str, Rule]] = {}

    def fill(self, tally: Tally) -> None:
        filters = self.chosen.filters | self.own
        parts = [heading_of(column) for column in self.columns]
        self.groups = [(name, len(list(run))) for name, run in groupby(p[0] for p in parts)]
        self.grouped = any(name for name, _ in self.groups)
        self.headers = [
            (rest, url("runs", **filters | self._narrowing(self.by, column)))
            for (_, rest), column in zip(parts, self.columns, strict=True)
        ]
        # A cell's address is its row's start and its column's ending, each encoded once.
        endings = [f"&{urlencode(self._narrowing(self.by, column))}" for column in self.columns]
        self.rows = []
        for model in self.models:
            narrowed = filters | self._narrowing("model", model)
            start = url("runs", **narrowed | {self.by: []})
            places = [(model.id, column_id(column)) for column in self.columns]
            cells = (
                self._cell(self.sheet.cells[place], tally.get(place), start + end.rstrip("&"))
                for place, end in zip(places, endings, strict=True)
            )
            html = format_html_join("", "{}", ((cell,) for cell in cells))
            self.rows.append((model.name, url("runs", **narrowed), html))

    def _narrowing(self, name: str, entry: Entry | None) -> dict[str, Any]:
        return {name: self.catalog.reference(entry)} if entry else {}

    def _cell(self, cell: Cell, tally: Counter[State] | None, address: str) -> str:
        counts = [
            (state.value, tally[state], state.label) for state in STATES if tally and tally[state]
        ]
        said = [f"{count:,} {label}" for _, count, label in counts] or [LABELS[cell.gap]]
        marks = [(mark, f"{count:,}") for mark, count, _ in counts] or [(cell.gap, "")]
        notes = []
        if cell.rules:
            if counts:
                said.append(f"{cell.skipped:,} skipped")
                marks.append(("skipped", ""))
            said += [f"{rule.name}: {rule.reason}" for rule in cell.rules]
            for rule in cell.rules:
                letter, _ = self.rules.setdefault(rule.id, (_letters(len(self.rules)), rule))
                notes.append(letter)
        look = next((mark for mark in ("failed", "outdated") if mark in dict(marks)), marks[0][0])
        return format_html(
            '<td class="{0}"><a href="{1}" title="{2}" aria-label="{2}">{3}{4}</a></td>',
            look,
            address,
            "; ".join(said),
            format_html_join("", '<span class="mark {}">{}</span>', marks),
            format_html("<sup>{}</sup>", ",".join(notes)) if notes else "",
        )


def _letters(number: int) -> str:
    """A footnote's mark: a to z, then aa. A digit would read as a count."""
    before, last = divmod(number, 26)
    return (_letters(before - 1) if before else "") + chr(ord("a") + last)
