"""Finding entries by their names, aliases, keys and tags, in any script and case."""

from collections.abc import Callable
from functools import cache

from catalog.core.entries import Entry, Kind
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.references import TAG_PREFIX


def search(catalog: Catalog, kind: Kind, text: str) -> list[Entry]:
    """The entries that hold every word of the text, retired ones too, in the order of names."""
    if not (words := set(fold(text).split())):
        return list(catalog.all(kind))
    found = catalog.derive(_indexer(kind))
    for word in words:
        found = [(entry, held) for entry, held in found if word in held]
    return [entry for entry, _ in found]


@cache
def _indexer(kind: Kind) -> Callable[[Catalog], list[tuple[Entry, str]]]:
    def words(catalog: Catalog, entry: Entry) -> str:
        tags = (TAG_PREFIX + tag for tag in entry.tags)
        name = catalog.full_name(entry) if kind.scope_fields else entry.name
        return fold("\n".join((name, *entry.aliases, *tags, getattr(entry, "key", ""))))

    return lambda catalog: [(entry, words(catalog, entry)) for entry in catalog.all(kind)]
