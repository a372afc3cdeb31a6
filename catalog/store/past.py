"""The database's history, as an import reads it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from catalog.core import marks
from catalog.core.documents import Mark
from catalog.core.entries import Entry
from catalog.core.frozen import Catalog
from catalog.core.packing import unpack_entry
from catalog.core.past import Past, Version
from catalog.models import Change

_BATCH = 2000


class StoredPast(Past):
    def versions(self, entry_ids: Sequence[str]) -> dict[str, list[Version]]:
        found = defaultdict(list)
        for start in range(0, len(entry_ids), _BATCH):
            rows = Change.objects.filter(entry_id__in=entry_ids[start : start + _BATCH])
            for revision, actor, section, packed in rows.order_by("revision_id").values_list(
                "revision_id", "revision__actor", "section", "after"
            ):
                entry = unpack_entry(section, packed)
                found[entry.id].append(Version(entry, revision, actor))
        return found

    def revisions_marked(self, catalog: Catalog, mark: Mark) -> Iterator[int]:
        """Undoes one revision after another, and sees whether the entries have the mark."""
        total = marks.total_of(catalog, mark.kinds)
        entries: dict[str, Entry | None] = {}
        for kind in mark.kinds:
            entries |= catalog.table(kind).by_id
        rows = Change.objects.filter(section__in=[kind.section for kind in mark.kinds])
        columns = ("revision_id", "section", "entry_id", "before")
        newest_first = rows.order_by("-revision_id").values_list(*columns).iterator(_BATCH)
        for revision, changes in groupby(newest_first, itemgetter(0)):
            if marks.spelled(total) == mark.digest:
                yield int(revision)
            for _, section, entry_id, packed in changes:
                earlier = unpack_entry(section, packed) if packed else None
                total += marks.share_of(earlier) - marks.share_of(entries.get(str(entry_id)))
                entries[str(entry_id)] = earlier
