"""Entries and the outcomes of writes as the API shows them, each beside its schema."""

from typing import Any

from catalog.api import schemas
from catalog.api.schemas import ANYTHING, BOOLEAN, INTEGER, TEXT, WORDS, list_of, record
from catalog.core.documents import Document, to_document
from catalog.core.entries import KIND_OF_SECTION, Entry, Kind
from catalog.core.frozen import Catalog
from catalog.core.shapes import fields_of
from catalog.core.shapes.base import Schema
from catalog.files.schema import entry_schema
from catalog.store import Outcome

EXAMPLES = 100

_ORIGIN = TEXT | {"description": "The file that manages the entry, if any. A write ignores it."}


def shown(entry: Entry, catalog: Catalog) -> Document:
    return to_document(entry, catalog, defaults=True) | {"origin": entry.origin}


def draft_schema(kind: Kind) -> Schema:
    """What creates or replaces an entry."""
    schema = entry_schema(kind)
    properties = schema["properties"] | {"origin": _ORIGIN}
    example = {
        name: properties[name].get("minimum", name.upper())
        for name, field in fields_of(kind).items()
        if field.required
    }
    return schema | {
        "title": f"{kind.__name__}Draft",
        "properties": properties,
        "examples": [example],
    }


def patch_schema(kind: Kind) -> Schema:
    schema = record(f"{kind.__name__}Patch", draft_schema(kind)["properties"])
    return schema | {"examples": [{"tags": ["nightly"]}]}


def shown_schema(kind: Kind) -> Schema:
    return record(kind.__name__, **draft_schema(kind)["properties"])


FIELD_CHANGES = schemas.map_of(record(**{"from": ANYTHING, "to": ANYTHING}))
SECTION = schemas.one_of(*KIND_OF_SECTION)
_TOUCHED = list_of(record("TouchedEntry", {"fields": FIELD_CHANGES}, kind=SECTION, name=TEXT))
RUN_NAMES = list_of(record("RunName", id=TEXT, name=TEXT))
OUTCOME = record(
    "Outcome",
    written=BOOLEAN,
    created=_TOUCHED,
    changed=_TOUCHED,
    retired=_TOUCHED,
    runs=record(added=INTEGER, removed=INTEGER, redefined=INTEGER),
    examples=record(added=RUN_NAMES, removed=RUN_NAMES, redefined=RUN_NAMES)
    | {"description": f"The first {EXAMPLES} runs of each."},
    notes=WORDS,
)


def reported(outcome: Outcome) -> dict[str, Any]:
    return outcome.report() | {"examples": outcome.impact.examples(EXAMPLES)}
