"""A CSV or XLSX file as rows of text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from catalog.core.cells import from_text_cell
from catalog.core.entries import Kind
from catalog.core.problems import BenchgridError
from catalog.files.source import MAX_FILE_BYTES, Source
from catalog.files.tables.kinds import field_headed

MAX_CELLS = 2_000_000
MAX_UNPACKED_BYTES = 128 * 2**20
HEADER_WITHIN = 100
"""Rows, not counting empty ones."""
SPREADSHEET_ERRORS = {"#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#NUM!", "#ERROR!"}

_SEPARATORS = ",;\t|"
_AS_TEXT = "Format the column as text, and type the value again"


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
        return header_of(_filled(rows(text[:200_000], separator, strict=False)), kind)[0]

    best = max(_SEPARATORS, key=fields_named)
    _check_cells(source, max(text.count("\n"), text.count(best)))
    kept = _filled(_counted(source, rows(text, best, strict=True)))
    return Sheet(source.stem, source.name, [(n, list(map(_csv_text, cells))) for n, cells in kept])


def xlsx_sheets(source: Source) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which hold no data.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 2**20
                raise BenchgridError(f"{source.name}: unpacks to more than {limit} MiB")
            return list(_Workbook(source, archive).sheets())
    except BenchgridError:
        raise
    except Exception:  # openpyxl answers a damaged file with any kind of error.
        raise BenchgridError(
            f"{source.name}: is damaged, encrypted or no XLSX workbook. Save it as XLSX or CSV."
        ) from None


class _Workbook:
    def __init__(self, source: Source, archive: zipfile.ZipFile) -> None:
        self.source, self.archive = source, archive

    def sheets(self) -> Iterator[Sheet]:
        values, formulas, cells = self._load(data_only=True), None, 0
        for sheet in values.worksheets:
            if sheet.sheet_state != "visible":
                continue
            # Reading row by row, openpyxl tells neither of merged cells nor of formulas.
            xml = self.archive.read(sheet._worksheet_path)
            _check_cells(self.source, cells := cells + xml.count(b"<c ") + xml.count(b"<c>"))
            grid = {number: list(map(_xlsx_text, row)) for number, row in self._rows(sheet)}
            if re.search(rb"[<:]f[ >]", xml):
                formulas = formulas or self._load(data_only=False)
                self._mark_uncomputed(grid, sheet, formulas[sheet.title])
            self._fill_merged(grid, re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml))
            place = f"{self.source.name}, sheet {sheet.title!r}"
            yield Sheet(sheet.title, place, list(_filled(grid.items())))

    def _load(self, *, data_only: bool) -> Any:
        import openpyxl

        content = io.BytesIO(self.source.content)
        return openpyxl.load_workbook(
            content, read_only=True, data_only=data_only, keep_links=False
        )

    def _rows(self, sheet: Any) -> Iterator[tuple[int, Any]]:
        sheet.reset_dimensions()  # Some programs state them wrongly.
        return ((n, row) for n, row in _counted(self.source, enumerate(sheet.rows, 1)) if row)

    def _mark_uncomputed(self, grid: dict[int, list[str]], values: Any, formulas: Any) -> None:
        for (number, row), (_, typed) in zip(self._rows(values), self._rows(formulas), strict=True):
            for column, (cell, formula) in enumerate(zip(row, typed, strict=True)):
                if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                    grid[number][column] = Unreadable(f"is a formula with no result. {_AS_TEXT}")

    def _fill_merged(self, grid: dict[int, list[str]], ranges: list[bytes]) -> None:
        """A cell that is merged down holds for each of its rows."""
        from openpyxl.utils import range_boundaries

        filled, spanned = dict(_filled(grid.items())), 0
        for text in ranges:
            column, top, _, bottom = range_boundaries(text.decode())
            _check_cells(self.source, spanned := spanned + column * (bottom - top))
            if column > len(first := filled.get(top, [])):
                continue
            for cells in filter(None, map(filled.get, range(top + 1, bottom + 1))):
                cells += [""] * (column - len(cells))
                cells[column - 1] = first[column - 1]


def _csv_text(text: str) -> str:
    if text in SPREADSHEET_ERRORS:
        return Unreadable(f"holds a spreadsheet's error, {text}. {_AS_TEXT}")
    return text[1:] if text.lstrip("'") in SPREADSHEET_ERRORS else from_text_cell(text)


def _xlsx_text(cell: Any) -> str:
    """What the cell shows, where that is beyond doubt."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _csv_text(re.sub(r"_x([0-9A-Fa-f]{4})_", lambda m: chr(int(m[1], 16)), value))
    if isinstance(value, bool):
        return str(value).upper()
    shown = cell.number_format.replace("\\", "").lower()
    if isinstance(value, datetime.date) and shown == "yyyy-mm-dd":
        return f"{value:%Y-%m-%d}"
    if not isinstance(value, int | float):
        return Unreadable(f"was turned into a date or time, {value}. {_AS_TEXT}")
    if digits := re.fullmatch(r"(0+)(?:\.(0+))?", shown):
        padded = f"{value:0{len(shown)}.{len(digits[2] or '')}f}"
        if float(padded) == value:
            return padded
    return f"{value:.15g}"


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    """The ``` that ends a table pasted from a chat or a wiki is as empty as a blank row."""
    return (row for row in rows if "".join(row[1]).strip() not in ("", "```"))


def _counted(source: Source, rows: Iterable[tuple[int, Any]]) -> Iterator[tuple[int, Any]]:
    cells = 0
    for row in rows:
        _check_cells(source, cells := cells + (len(row[1]) or 1))
        yield row


def _check_cells(source: Source, count: int) -> None:
    if count > MAX_CELLS:
        raise BenchgridError(f"{source.name}: has more than {MAX_CELLS:,} cells")


def _letters(column: int) -> str:
    rest, last = divmod(column, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + last)
