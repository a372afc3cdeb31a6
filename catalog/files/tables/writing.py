"""The entries of flat kinds as CSV or XLSX, in which no cell is a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from catalog.core.cells import as_text_cell
from catalog.core.documents import in_order, to_document
from catalog.core.entries import Kind
from catalog.core.frozen import Catalog
from catalog.core.marks import MARK_FIELD, mark_of
from catalog.core.problems import BenchgridError
from catalog.core.shapes import fields_of
from catalog.files.tables.grids import SPREADSHEET_ERRORS
from catalog.files.tables.reading import STATUS_FIELDS
from catalog.files.tables.values import write_cell

_LONGEST_XLSX_CELL = 32_767
_WIDEST_COLUMN = 50
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f]|_(?=x[0-9A-Fa-f]{4}(?:_|[\x00-\x1f]))")


def as_csv(catalog: Catalog, kind: Kind) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in _table(catalog, kind))
    content = text.getvalue().encode()
    # Without the mark, Excel takes anything beyond ASCII for a Windows encoding.
    return content if content.isascii() else codecs.BOM_UTF8 + content


def as_xlsx(catalog: Catalog, kinds: Iterable[Kind]) -> bytes:
    """A sheet for each kind. Its columns are formatted as text, so that what is typed stays."""
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    tables = {kind: _stored(kind, _table(catalog, kind)) for kind in kinds}
    workbook, bold = openpyxl.Workbook(write_only=True), Font(bold=True)
    for kind, (header, *rows) in tables.items():
        sheet = workbook.create_sheet(kind.section)
        sheet.freeze_panes = "A2"
        for number, cells in enumerate(zip(header, *rows, strict=True), 1):
            column = sheet.column_dimensions[get_column_letter(number)]
            column.width = min(max(map(len, cells)), _WIDEST_COLUMN) + 2
            column.number_format = "@"
        sheet.append([_text_cell(sheet, name, bold) for name in header])
        for row in rows:
            sheet.append([_text_cell(sheet, text) if text else None for text in row])
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def _table(catalog: Catalog, kind: Kind) -> list[list[str]]:
    fields = fields_of(kind)
    documents = [to_document(entry, catalog) for entry in catalog.by_full_name(kind)]
    names = list(in_order(dict.fromkeys(fields)))
    if any("id" in document for document in documents):
        names.append("id")

    def cell(document: dict[str, Any], name: str) -> str:
        if name == "id":
            return str(document.get("id", ""))
        default = fields[name].default
        spelled = isinstance(default, bool) and name not in STATUS_FIELDS
        return write_cell(fields[name], document.get(name, default if spelled else None))

    rows = [[cell(document, name) for name in names] for document in documents]
    if not rows:
        return [names]
    # The header of an empty column outlasts sorting, deleting rows, and saving in another format.
    return [[*names, f"~{MARK_FIELD} {mark_of(catalog, [kind])}"], *([*row, ""] for row in rows)]


def _guarded(text: str) -> str:
    return f"'{text}" if text.lstrip("'") in SPREADSHEET_ERRORS else as_text_cell(text)


def _stored(kind: Kind, table: list[list[str]]) -> list[list[str]]:
    """A text cell needs no apostrophe, unless reading would take one away or see an error."""
    stored = [
        [
            _NOT_XML.sub(
                lambda found: f"_x{ord(found[0]):04X}_",
                _guarded(text) if text.startswith(("'", "#")) else text,
            )
            for text in row
        ]
        for row in table
    ]
    for row in stored:
        if len(longest := max(row, key=len)) > _LONGEST_XLSX_CELL:
            name = row[table[0].index("name" if "name" in table[0] else "op")]
            raise BenchgridError(
                f"The {kind.noun} {name!r} has more in {table[0][row.index(longest)]!r} than the "
                f"{_LONGEST_XLSX_CELL:,} characters that an XLSX cell holds. Export it as CSV."
            )
    return stored


def _text_cell(sheet: Any, text: str, font: Any = None) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.number_format = "s", "@"
    if font:
        cell.font = font
    return cell
