"""Sheets as rows of text, and a CSV file as one."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from catalog.core.cells import from_text_cell
from catalog.core.entries import Kind
from catalog.core.problems import BenchgridError
from catalog.files.source import MAX_FILE_BYTES, Source
from catalog.files.tables.kinds import field_headed

MAX_CELLS = 2_000_000
HEADER_WITHIN = 100
"""Rows, not counting empty ones."""
SPREADSHEET_ERRORS = {"#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#NUM!", "#ERROR!"}

_SEPARATORS = ",;\t|"
AS_TEXT = "Format the column as text, and type the value again"


class Unreadable(str):
    """Stands in a cell whose text is lost, and says why."""


Row = tuple[int, list[str]]
"""Its number as a spreadsheet shows it, and its cells."""


@dataclass
class Sheet:
    title: str
    place: str
    rows: list[Row]
    """Those that are not empty."""

    def locate(self, row: int, column: int | None = None) -> str:
        within = "" if column is None else f", column {_letters(column)}"
        return f"{self.place}, row {row}{within}"


def header_of(rows: Iterable[Row], kind: Kind) -> tuple[int, int]:
    """How many of the kind's fields the likeliest header names, and its position."""
    scores = [
        len({field_headed(kind, cell) for cell in cells[:1000]} - {None})
        for _, cells in islice(rows, HEADER_WITHIN)
    ]
    return (max(scores), scores.index(max(scores))) if scores else (0, 0)


def csv_sheet(source: Source, kind: Kind) -> Sheet:
    """The separator is the one with which the header makes most sense."""
    text = source.text()
    if "\0" in text:
        raise BenchgridError(f"{source.name}: is neither CSV nor XLSX. Save it as one of them.")
    csv.field_size_limit(MAX_FILE_BYTES)

    def rows(content: str, separator: str, *, strict: bool) -> Iterator[Row]:
        lines = io.StringIO(content, newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                yield number, cells
        except csv.Error:
            message = 'a quote is not closed at the end of its cell. Inside quotes, write " as ""'
            raise BenchgridError(f"{source.name}, row {number + 1}: {message}") from None

    def fields_named(separator: str) -> int:
        return header_of(filled(rows(text[:200_000], separator, strict=False)), kind)[0]

    best = max(_SEPARATORS, key=fields_named)
    check_cells(source, max(text.count("\n"), text.count(best)))
    kept = filled(_counted(source, rows(text, best, strict=True)))
    return Sheet(source.stem, source.name, [(n, list(map(cell_text, cells))) for n, cells in kept])


def cell_text(text: str) -> str:
    if text in SPREADSHEET_ERRORS:
        return Unreadable(f"holds a spreadsheet's error, {text}. {AS_TEXT}")
    return text[1:] if text.lstrip("'") in SPREADSHEET_ERRORS else from_text_cell(text)


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """The ``` that ends a table pasted from a chat or a wiki is as empty as a blank row."""
    return (row for row in rows if "".join(row[1]).strip() not in ("", "```"))


def _counted(source: Source, rows: Iterable[Row]) -> Iterator[Row]:
    cells = 0
    for row in rows:
        check_cells(source, cells := cells + (len(row[1]) or 1))
        yield row


def check_cells(source: Source, count: int) -> None:
    if count > MAX_CELLS:
        raise BenchgridError(f"{source.name}: has more than {MAX_CELLS:,} cells")


def _letters(column: int) -> str:
    rest, last = divmod(column, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + last)
