"""The document of a new entry that starts as a copy of another."""

from collections.abc import Mapping
from typing import Any

from catalog.core.documents import Document, to_document
from catalog.core.entries import Entry
from catalog.core.frozen import Catalog
from catalog.core.problems import InvalidError, Problem
from catalog.core.shapes import field_name

_IDENTITY = ("id", "key", "replaces", "retired", "values")


def copy_of(catalog: Catalog, entry: Entry, changes: Any) -> Document:
    """The entry with the changes, less whatever says which entry it is."""
    if not isinstance(changes, Mapping):
        raise InvalidError([Problem("The changes must be a map of fields.")])
    own = to_document(entry, catalog, defaults=True)
    document = own | {field_name(name): value for name, value in changes.items()}
    return {
        name: value
        for name, value in document.items()
        if name not in _IDENTITY or name not in own or value != own[name]
    }
