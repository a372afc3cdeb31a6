"""Entries as documents: the maps that catalog files, the API and forms all exchange."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import msgspec

from catalog.core.entries import Axis, AxisValue, Entry, KeyedEntry, Kind
from catalog.core.frozen import Catalog
from catalog.core.keys import id_of_name
from catalog.core.problems import Path
from catalog.core.shapes import RecordOf, field_name

Document = dict[str, Any]

FORMAT_VERSION = 1
_LEADING = ("id", "key", "vocabulary", "toolchain", "axis", "name", "op", "aliases", "description")
_TRAILING = ("tags", "options", "replaces", "reserved", "retired")


class Mark(NamedTuple):
    """Which catalog a file was exported from: see `catalog.core.marks`."""

    digest: str
    kinds: tuple[Kind, ...]


@dataclass(frozen=True)
class Draft:
    """A document on its way into the catalog."""

    kind: Kind
    document: Any
    target: str | None = None
    """The ID of the entry to change. Without one, an edit creates and an import matches."""
    partial: bool = False
    """Whether the fields that the document lacks keep their values."""
    origin: str = ""
    locate: Callable[[Path], str] = lambda path: ""
    """Says where a field stands in the user's file, such as `lab.yaml:12`."""
    parent: "Draft | None" = None
    """For an axis value, the axis that it is written inside."""
    mark: Mark | None = None


def unnested(draft: Draft) -> Iterator[Draft]:
    """The draft and, for an axis, a draft for each of the values written inside it."""
    document, name = draft.document, None
    if draft.kind is Axis and isinstance(document, Mapping):
        name = next((typed for typed in document if field_name(typed) == "values"), None)
    # Values that are no list stay in the document, where reading it refuses them.
    if name is None or not isinstance(values := document[name] or [], list):
        yield draft
        return
    axis = replace(draft, document={key: item for key, item in document.items() if key != name})
    yield axis
    for index, value in enumerate(values):

        def locate(path: Path, prefix: Path = (name, index)) -> str:
            return draft.locate((*prefix, *path))

        yield replace(
            draft, kind=AxisValue, document=value, target=None, locate=locate, parent=axis
        )


def to_document(entry: Entry, catalog: Catalog, *, defaults: bool = False) -> Document:
    """The entry as a file holds it or, with `defaults`, with every field as the API gives it."""
    document: Document = RecordOf(type(entry)).write(entry, catalog, defaults=defaults)
    if defaults or not _id_is_implied(entry):
        document["id"] = entry.id
    if isinstance(entry, Axis):
        values = [value for value in catalog.all(AxisValue) if value.axis == entry.id]
        document["values"] = [to_document(value, catalog, defaults=defaults) for value in values]
        for value in document["values"]:
            del value["axis"]
    return in_order(document)


def in_order(document: Document) -> Document:
    """What names the entry comes first, and what all kinds have last."""
    leading = {name: document.pop(name) for name in _LEADING if name in document}
    trailing = {name: document.pop(name) for name in _TRAILING if name in document}
    return leading | document | trailing


def entry_digest(entry: Entry) -> str:
    """Changes whenever the entry does: the version that a stale edit is caught by."""
    return hashlib.sha256(canonical(entry)).hexdigest()[:32]


def canonical(entry: Entry) -> bytes:
    """The same JSON for equal entries, whether they were read from a file or from rows."""
    # msgspec leaves out a record that is its field's default, but not one that only equals it.
    defaults = _default_records(type(entry))
    equal = {name: record for name, record in defaults.items() if getattr(entry, name) == record}
    return msgspec.json.encode(msgspec.structs.replace(entry, **equal), order="sorted")


@cache
def _default_records(kind: Kind) -> dict[str, msgspec.Struct]:
    fields = msgspec.structs.fields(kind)
    return {f.name: f.default for f in fields if isinstance(f.default, msgspec.Struct)}


def _id_is_implied(entry: Entry) -> bool:
    """Whether an import would give the entry this ID without being told it."""
    if isinstance(entry, KeyedEntry):
        return True
    return not entry.retired and entry.id == id_of_name(entry.section, entry.scope, entry.name)
