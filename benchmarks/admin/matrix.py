"""The matrix page: models against devices or compile configs."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from benchmarks.admin.selecting import Chosen, filtered
from benchmarks.admin.tables import Table
from benchmarks.grid.sections import (
    COLUMN_KINDS,
    Section,
    dense_sections,
    whole_section,
)
from benchmarks.grid.sheets import LABELS, tallies
from benchmarks.questions.emptiness import why_empty
from catalog.admin.pages import render
from catalog.admin.paging import Paged
from catalog.core.problems import BenchgridError, suggest

_SECTIONS_A_PAGE = 12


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
    tables = [Table(request, chosen, by, section, len(sections) > 1) for section in shown]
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
