"""A catalog as a file, in a stable order that diffs well."""

from typing import Any

import orjson
import yaml

from catalog.core.documents import FORMAT_VERSION, Document, to_document
from catalog.core.entries import KINDS, AxisValue
from catalog.core.frozen import Catalog
from catalog.core.marks import MARK_FIELD, mark_of

FORMATS = ("yaml", "json")
_SHORT_LIST = 70


def catalog_document(catalog: Catalog) -> Document:
    document: Document = {"version": FORMAT_VERSION}
    if mark := mark_of(catalog, KINDS):
        document[MARK_FIELD] = mark
    for kind in KINDS:
        entries = catalog.by_full_name(kind)
        if entries and kind is not AxisValue:  # These are written inside their axes.
            document[kind.section] = [to_document(entry, catalog) for entry in entries]
    return document


def dump(document: Any, file_format: str) -> bytes:
    if file_format == "json":
        return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    return yaml.dump(
        document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**20
    ).encode()


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_list(dumper: _Dumper, items: list[Any]) -> yaml.Node:
    inline = all(isinstance(item, str | int) for item in items) and len(str(items)) < _SHORT_LIST
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=inline)


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(list, _represent_list)
_Dumper.add_representer(str, _represent_text)
