"""An XLSX file as rows of text.

openpyxl finds the sheets, their strings and their styles. The cells are read here, in one pass:
its own reader is slow, and row by row it tells neither of merged cells nor of formulas.
"""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import builtin_format_code, is_date_format
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import from_excel, from_ISO8601
from openpyxl.xml.constants import ARC_STYLE, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring

from catalog.core.problems import BenchgridError
from catalog.files.source import Source
from catalog.files.tables.grids import AS_TEXT, Sheet, Unreadable, cell_text, check_cells, filled

MAX_UNPACKED_BYTES = 128 * 2**20

_ROW, _MERGE, _VALUE, _FORMULA, _INLINE, _RUN, _TEXT = (
    f"{{{SHEET_MAIN_NS}}}{name}" for name in ("row", "mergeCell", "v", "f", "is", "r", "t")
)
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")

Grid = dict[int, list[str]]


def xlsx_sheets(source: Source) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which hold no data.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 2**20
                raise BenchgridError(f"{source.name}: unpacks to more than {limit} MiB")
            return list(_Workbook(source).sheets())
    except BenchgridError:
        raise
    except Exception:  # openpyxl answers a damaged file with any kind of error.
        raise BenchgridError(
            f"{source.name}: is damaged, encrypted or no XLSX workbook. Save it as XLSX or CSV."
        ) from None


class _Workbook:
    def __init__(self, source: Source) -> None:
        self.source, self.cells = source, 0
        self.book = ExcelReader(io.BytesIO(source.content), keep_links=False)
        self.book.read_manifest()
        self.book.read_strings()
        self.book.read_workbook()
        self.formats: dict[int, str] = {}
        """The number format of each style."""
        if ARC_STYLE in self.book.valid_files:
            styles = Stylesheet.from_tree(fromstring(self.book.archive.read(ARC_STYLE)))
            custom = styles.custom_formats
            for index, style in enumerate(styles.cellXfs.xf):
                code = custom.get(style.numFmtId) or builtin_format_code(style.numFmtId)
                self.formats[index] = code or ""

    def sheets(self) -> Iterator[Sheet]:
        for sheet, part in self.book.parser.find_sheets():
            if sheet.state == "visible" and part.target in self.book.valid_files:
                grid = self._grid(self.book.archive.read(part.target))
                place = f"{self.source.name}, sheet {sheet.name!r}"
                yield Sheet(sheet.name, place, list(grid.items()))

    def _grid(self, xml: bytes) -> Grid:
        check_cells(self.source, self.cells + xml.count(b"<c ") + xml.count(b"<c>"))
        rows, merged, number = [], [], 0
        for _, element in iterparse(io.BytesIO(xml)):
            if element.tag == _ROW:
                number = int(float(element.get("r", number + 1)))
                rows.append((number, self._row(element)))
                element.clear()
            elif element.tag == _MERGE:
                merged.append(element.attrib["ref"])
        grid = dict(filled(rows))
        for span in merged:
            self._fill_down(grid, span)
        return grid

    def _row(self, element: Element) -> list[str]:
        texts: list[str] = []
        for cell in element:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else len(texts) + 1
            texts += [""] * (column - len(texts))
            texts[column - 1] = self._text(cell)
        self._count(len(texts) or 1)
        return texts

    def _fill_down(self, grid: Grid, span: str) -> None:
        """A cell that is merged down holds for each of its rows."""
        column, top, _, bottom = range_boundaries(span)
        self._count(column * (bottom - top))
        if column <= len(first := grid.get(top, [])):
            for cells in filter(None, map(grid.get, range(top + 1, bottom + 1))):
                cells += [""] * (column - len(cells))
                cells[column - 1] = first[column - 1]

    def _count(self, cells: int) -> None:
        self.cells += cells
        check_cells(self.source, self.cells)

    def _text(self, cell: Element) -> str:
        """What the cell shows, where that is beyond doubt."""
        kind = cell.get("t", "n")
        if (inline := cell.find(_INLINE)) is not None:
            runs = (inline, *inline.findall(_RUN))
            return _string("".join([run.findtext(_TEXT, "") for run in runs]))
        if not (value := cell.findtext(_VALUE)):
            uncomputed = kind == "n" and cell.find(_FORMULA) is not None
            return Unreadable(f"is a formula with no result. {AS_TEXT}") if uncomputed else ""
        if kind == "b":
            return "TRUE" if int(value) else "FALSE"
        if kind not in ("n", "d"):
            return _string(self.book.shared_strings[int(value)] if kind == "s" else value)
        shown = self.formats.get(int(cell.get("s") or 0), "")
        if kind == "d":
            return _date(from_ISO8601(value), shown)
        if not is_date_format(shown):
            return _number(float(value), shown)
        try:
            return _date(from_excel(float(value), self.book.wb.epoch), shown)
        except (OverflowError, ValueError):
            return _date(value, shown)


def _string(text: str) -> str:
    return cell_text(_ESCAPED.sub(lambda m: chr(int(m[1], 16)), text) if "_x" in text else text)


def _date(value: object, shown: str) -> str:
    if isinstance(value, datetime.date) and shown.replace("\\", "").lower() == "yyyy-mm-dd":
        return f"{value:%Y-%m-%d}"
    return Unreadable(f"was turned into a date or time, {value}. {AS_TEXT}")


def _number(value: float, shown: str) -> str:
    if digits := re.fullmatch(r"(0+)(?:\.(0+))?", shown):
        padded = f"{value:0{len(shown)}.{len(digits[2] or '')}f}"
        if float(padded) == value:
            return padded
    return f"{value:.15g}"
