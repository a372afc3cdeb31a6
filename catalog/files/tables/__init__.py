"""Flat kinds of entry as spreadsheets: CSV and XLSX."""

from catalog.files.tables.kinds import FLAT_KINDS, flat_kind, kind_in_title
from catalog.files.tables.reading import is_table, read_tables
from catalog.files.tables.writing import as_csv, as_xlsx

__all__ = [
    "FLAT_KINDS",
    "as_csv",
    "as_xlsx",
    "flat_kind",
    "is_table",
    "kind_in_title",
    "read_tables",
]
