"""Finding entries by their names, aliases, keys and tags, in any script and case."""

from typing import NamedTuple

from catalog.core.entries import Entry, Kind
from catalog.core.frozen import Catalog
from catalog.core.keys import UUID_LENGTH, fold
from catalog.core.references import TAG_PREFIX

# Any shorter run of digits, such as the 16 of a batch size, is in many UUIDs by chance.
_KEY_DIGITS = 5


class _Row(NamedTuple):
    entry: Entry
    words: str
    key: str


def search(catalog: Catalog, kind: Kind, text: str) -> list[Entry]:
    """The entries that hold every word of the text, retired ones too, in the order of names."""
    if not (words := set(fold(text).split())):
        return list(catalog.all(kind))
    found = catalog.derive(_rows, kind)
    for word in words:
        in_keys = len(word) >= _KEY_DIGITS
        found = [row for row in found if word in row.words or (in_keys and word in row.key)]
    return [row.entry for row in found]


def _rows(catalog: Catalog, kind: Kind) -> list[_Row]:
    rows = []
    for entry in catalog.all(kind):
        key = fold(getattr(entry, "key", entry.id))
        tags = (TAG_PREFIX + tag for tag in entry.tags)
        name = catalog.full_name(entry) if kind.scope_fields else entry.name
        words = "\n".join((name, *entry.aliases, *tags, key[UUID_LENGTH:]))
        rows.append(_Row(entry, fold(words), key))
    return rows
