"""An edit that starts new series of measurements, under a new key."""

from typing import Any

from catalog.core.documents import Draft
from catalog.core.entries import Entry, KeyedEntry
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError
from catalog.editing.copies import copy_of


def can_have_successor(entry: Entry) -> bool:
    return isinstance(entry, KeyedEntry) and not entry.retired


def successor_drafts(catalog: Catalog, entry: Entry, changes: Any) -> list[Draft]:
    """The successor, then the entry that it retires. It gets a new key unless `changes` has one.

    The second draft targets the entry, so that `store.save` can check its version.
    """
    if not isinstance(entry, KeyedEntry) or not can_have_successor(entry):
        cause = "is retired" if entry.retired else "has no key"
        raise BenchgridError(f"The {entry.noun} {entry.name!r} {cause}, so it has no successor.")
    document = copy_of(catalog, entry, changes) | {"replaces": entry.key, "retired": False}
    return [
        Draft(type(entry), document),
        Draft(type(entry), {"retired": True}, entry.id, partial=True),
    ]
