"""Sheets as drafts. A row changes only the fields that its sheet has columns for."""

import re
from dataclasses import dataclass, field
from functools import partial

from catalog.core import shapes
from catalog.core.documents import Draft, Mark
from catalog.core.entries import Kind
from catalog.core.problems import BenchgridError, InvalidError, Path, Problem, suggest
from catalog.files.source import Source
from catalog.files.tables.grids import Sheet, Unreadable, csv_sheet, header_of
from catalog.files.tables.kinds import FLAT_KINDS, field_headed, flat_kind, kind_in_title
from catalog.files.tables.values import read_cell

STATUS_FIELDS = ("retired", "reserved", "fetch")
"""Booleans that are blank unless they say something unusual."""

_TEXT_SUFFIXES = (".csv", ".tsv", ".tab")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_REMARKS = re.compile(r"(?is)(remark|note|comment)s?|#|~.*")
_MARK = re.compile(r"(?i)~based.?on.?([0-9a-f]{16})")
_TICKS = {"x", "✓", "✔"}


@dataclass
class Tables:
    drafts: list[Draft] = field(default_factory=list)
    kinds: set[Kind] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def is_table(source: Source) -> bool:
    if source.suffix in _TEXT_SUFFIXES + _WORKBOOK_SUFFIXES or _is_zip(source):
        return True
    return bool(source.kind) and source.suffix not in (".yaml", ".yml", ".json")


def read_tables(source: Source, origin: str) -> Tables:
    if not source.content:
        raise BenchgridError(f"{source.name}: is empty")
    tables = Tables()
    given = flat_kind(source.kind) if source.kind else None
    if _is_zip(source) or source.suffix in _WORKBOOK_SUFFIXES:
        from catalog.files.tables.workbooks import xlsx_sheets  # openpyxl is slow to import.

        sheets = [sheet for sheet in xlsx_sheets(source) if sheet.rows]
        chosen = _choose(source, sheets, given)
        left_out = [sheet for sheet in sheets if all(sheet is not s for s, _ in chosen)]
        tables.notes += [f"{sheet.place} was not read." for sheet in left_out]
    else:
        kind = given or _kind_of_file(source)
        chosen = [(csv_sheet(source, kind), kind)]
    for sheet, kind in chosen:
        _Reader(sheet, kind, tables).read(origin)
    return tables


def _is_zip(source: Source) -> bool:
    return source.content.startswith(b"PK\x03\x04")


def _kind_of_file(source: Source) -> Kind:
    if kind := kind_in_title(source.stem):
        return kind
    raise BenchgridError(
        f"{source.name}: say which kind of entry it holds (--kind), or name the file or its "
        f"sheets after it: {', '.join(FLAT_KINDS)}."
    )


def _choose(source: Source, sheets: list[Sheet], given: Kind | None) -> list[tuple[Sheet, Kind]]:
    """The sheets that are named after a kind or, failing those, the one that can be meant."""
    if not sheets:
        raise BenchgridError(f"{source.name}: is empty")
    titled = [(sheet, kind) for sheet in sheets if (kind := kind_in_title(sheet.title))]
    if named := [(sheet, kind) for sheet, kind in titled if given in (None, kind)]:
        return named
    kind = given or _kind_of_file(source)
    untitled = [sheet for sheet in sheets if not kind_in_title(sheet.title)]
    headed = [sheet for sheet in untitled if header_of(sheet.rows, kind)[0] > 1]
    if len(candidates := sheets if len(sheets) == 1 else headed or untitled) == 1:
        return [(candidates[0], kind)]
    titles = ", ".join(repr(sheet.title) for sheet in candidates or sheets)
    raise BenchgridError(
        f"{source.name}: which sheet holds the {kind.section}, of {titles}? "
        f"Put {kind.section!r} in the name of each that does."
    )


class _Reader:
    def __init__(self, sheet: Sheet, kind: Kind, tables: Tables) -> None:
        self.sheet, self.kind, self.tables = sheet, kind, tables
        self.fields = shapes.fields_of(kind)
        named, position = header_of(sheet.rows, kind)
        if not named:
            found = "has no header that names its columns" if sheet.rows else "is empty"
            raise BenchgridError(f"{sheet.place}: {found}. They may be {', '.join(self.fields)}.")
        self.header_row, self.header = sheet.rows[position]
        self.rows = [row for row in sheet.rows[position + 1 :] if not self._is_remark(row[1])]
        self.columns = self._columns()

    def read(self, origin: str) -> None:
        self.tables.kinds.add(self.kind)
        blanks = {name: self._blank(name) for name in self.columns}
        marked = filter(None, map(_MARK.search, self.header))
        mark = next((Mark(found[1].lower(), (self.kind,)) for found in marked), None)
        for number, cells in self.rows:
            document = {}
            for name, column in self.columns.items():
                text = cells[column] if column < len(cells) else ""
                text = text if text.strip() else blanks[name]
                try:
                    document[name] = text and self._value(name, text)
                except shapes.MisfitError as misfit:
                    place = self.sheet.locate(number, column)
                    self.tables.problems.append(Problem(str(misfit), place, (name,)))
            locate = partial(self._locate, number)
            draft = Draft(
                self.kind, document, partial=True, origin=origin, locate=locate, mark=mark
            )
            self.tables.drafts.append(draft)

    def _value(self, name: str, text: str) -> object:
        if isinstance(text, Unreadable):
            raise shapes.MisfitError(str(text))
        if name == "id":
            return text.strip()
        ticked = isinstance(self.fields[name].shape, shapes.Boolean) and text.strip() in _TICKS
        return ticked or read_cell(self.fields[name], text)

    def _is_remark(self, cells: list[str]) -> bool:
        """A comment, or the header again where two tables were joined."""
        return cells == self.header or (cells[0].startswith("# ") and not any(cells[1:]))

    def _columns(self) -> dict[str, int]:
        columns: dict[str, int] = {}
        problems = []
        # For each column that holds anything, the last row in which it does.
        used = {i: number for number, cells in self.rows for i, c in enumerate(cells) if c.strip()}
        for index in sorted({*range(len(self.header)), *used}):
            header = self.header[index].strip() if index < len(self.header) else ""
            name, place = field_headed(self.kind, header), self.sheet.locate(self.header_row, index)
            if name and columns.setdefault(name, index) != index:
                problems.append(Problem(f"a second column for {name!r}", place))
            elif name or index not in used or (not header and self._counts_rows(index)):
                continue
            elif _REMARKS.fullmatch(header):
                self.tables.notes.append(f"{place}: {header[:80]!r} was not read.")
            elif header:
                message = f"unknown column {header[:80]!r}.{suggest(header, self.fields)}"
                message += " To keep it out of the import, start its header with ~."
                problems.append(Problem(message, place))
            else:
                message = "has a value but no header. Put quotes around a cell with a separator"
                problems.append(Problem(message, self.sheet.locate(used[index], index)))
        if problems:
            raise InvalidError(problems[:20])
        return columns

    def _counts_rows(self, index: int) -> bool:
        """Data frames are saved with their row numbers first."""
        return index == 0 and all(cells[0].isdecimal() for _, cells in self.rows)

    def _blank(self, name: str) -> str:
        """A blank gives the default. Where that is true, though, a blank among ticks is a no."""
        if name == "id" or self.fields[name].default is not True:
            return ""
        words = self._words(name)
        if words & shapes.Boolean.NO:
            return ""
        peers = () if name in STATUS_FIELDS else self.columns.keys() - {"id", *STATUS_FIELDS}
        booleans = [peer for peer in peers if isinstance(self.fields[peer].shape, shapes.Boolean)]
        if _TICKS & words.union(*map(self._words, booleans)):
            return "no"
        doubt = "is blank among others that say yes, so it may mean yes or no. Write which"
        return Unreadable(doubt) if words else ""

    def _words(self, name: str) -> set[str]:
        column = self.columns[name]
        return {c[column].strip().lower() for _, c in self.rows if column < len(c)} - {""}

    def _locate(self, row: int, path: Path) -> str:
        field = field_headed(self.kind, str(path[0])) if path else None
        return self.sheet.locate(row, self.columns.get(field or ""))
