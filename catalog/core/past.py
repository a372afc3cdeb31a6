"""What an import asks of history: who changed an entry, and what an export has seen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from catalog.core.documents import Mark
from catalog.core.entries import Entry, Kind
from catalog.core.frozen import Catalog


class Version(NamedTuple):
    entry: Entry
    revision: int
    actor: str


@dataclass
class Past:
    """The history of a catalog that has none. `catalog.store.past` reads the database's."""

    importing_actor: str = ""

    def versions(self, entry_ids: Sequence[str]) -> Mapping[str, list[Version]]:
        """Those of each entry, oldest first."""
        return {}

    def revisions_marked(self, catalog: Catalog, mark: Mark) -> Iterator[int]:
        """The revisions that give an export with this mark, newest first."""
        return iter(())


class Exports:
    """When an export was made. An edit that was taken back leaves several revisions that fit."""

    def __init__(self, catalog: Catalog, past: Past) -> None:
        self.latest = cache(lambda mark: next(past.revisions_marked(catalog, mark), None))
        self.earliest = cache(lambda mark: min(past.revisions_marked(catalog, mark), default=None))
        self._versions = cache(lambda kind: past.versions(list(catalog.table(kind).by_id)))

    def entry(self, mark: Mark | None, kind: Kind, entry_id: str) -> Entry | None:
        """The entry as the export held it, if the export is of this catalog."""
        if mark is None or (revision := self.latest(mark)) is None:
            return None
        versions = reversed(self._versions(kind).get(entry_id, []))
        return next((version.entry for version in versions if version.revision <= revision), None)
