"""The catalog, or one kind of entry, as a file in any format. Every door exports through here."""

from typing import NamedTuple

from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError
from catalog.files.tables import FLAT_KINDS, as_csv, as_xlsx, flat_kind
from catalog.files.writing import FORMATS, catalog_document, dump

MEDIA_TYPES = {
    "yaml": "application/yaml",
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class Exported(NamedTuple):
    content: bytes
    media_type: str
    filename: str


def exported(catalog: Catalog, file_format: str = "", kind: str = "") -> Exported:
    """The default format is CSV for one kind, and else YAML. A workbook may hold all flat kinds."""
    only = flat_kind(kind) if kind else None
    file_format = file_format or ("csv" if only else "yaml")
    if file_format in FORMATS:
        if only:
            raise BenchgridError(f"One kind exports as csv or xlsx; {file_format} holds them all.")
        content = dump(catalog_document(catalog), file_format)
    elif file_format == "xlsx":
        content = as_xlsx(catalog, [only] if only else FLAT_KINDS.values())
    elif only:
        content = as_csv(catalog, only)
    else:
        raise BenchgridError(f"A CSV file holds one kind. Name it: {', '.join(FLAT_KINDS)}.")
    stem = only.section if only else "catalog"
    return Exported(content, MEDIA_TYPES[file_format], f"{stem}.{file_format}")
