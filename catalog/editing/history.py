"""Who changed which field from what to what, and the way back to an earlier version."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from catalog.core.documents import Document, Draft, entry_digest
from catalog.core.entries import Entry, KeyedEntry
from catalog.core.frozen import Catalog
from catalog.core.keys import id_of_key
from catalog.core.packing import unpack_entry
from catalog.core.problems import NotFoundError
from catalog.models import Change
from catalog.store.outcome import changed_fields
from catalog.store.reading import latest


@dataclass(frozen=True)
class Event:
    """What one revision did to one entry."""

    revision: int
    time: datetime
    actor: str
    via: str
    note: str
    kind: str
    """The entry's section, such as `compile_configs`."""
    id: str
    name: str
    action: str
    """created, changed, retired or revived."""
    fields: dict[str, dict[str, Any]]
    """Each field's `from` and `to`. A successor is compared with the entry that it replaces."""


def changes(catalog: Catalog, entry: Entry | None = None) -> QuerySet[Change]:
    """The catalog's history, or that of an entry and its line of succession. Newest first."""
    rows = Change.objects.select_related("revision").order_by("-revision_id", "-id")
    return rows.filter(entry_id__in=[e.id for e in lineage(catalog, entry)]) if entry else rows


def events(catalog: Catalog, rows: Iterable[Change]) -> list[Event]:
    """A page of `changes`, spelled in today's names."""
    return [_event(catalog, row) for row in rows]


def lineage(catalog: Catalog, entry: Entry) -> list[Entry]:
    """The entries that this one replaced, itself, and those that replaced it, in that order."""
    if not isinstance(entry, KeyedEntry):
        return [entry]
    line = {entry.id: entry}
    while (earlier := _predecessor(catalog, next(iter(line.values())))) and earlier.id not in line:
        line = {earlier.id: earlier} | line
    heirs = defaultdict(list)
    for other in catalog.all(type(entry)):
        if other.replaces:
            heirs[id_of_key(other.replaces)].append(other)
    waiting = [entry]
    while waiting:
        later = [heir for heir in heirs[waiting.pop().id] if heir.id not in line]
        line |= {heir.id: heir for heir in later}
        waiting += later
    return list(line.values())


def action_of(old: Entry | None, new: Entry) -> str:
    if old is None:
        return "created"
    if old.retired != new.retired:
        return "retired" if new.retired else "revived"
    return "changed"


def fields_changed(catalog: Catalog, old: Entry | None, new: Entry) -> dict[str, dict[str, Any]]:
    if old is None:
        predecessor = _predecessor(catalog, new)
        fields = changed_fields(predecessor, new, catalog) if predecessor else {}
        return {name: fields[name] for name in fields if name not in ("id", "retired", "replaces")}
    fields = changed_fields(old, new, catalog)
    if old.origin != new.origin:
        fields["origin"] = {"from": old.origin, "to": new.origin}
    return fields


def version_at(entry: Entry, revision: int) -> Entry:
    """The entry as that revision left it."""
    if revision > (newest := latest().number):
        raise NotFoundError(f"There is no revision {revision}. The newest is {newest}.")
    rows = Change.objects.filter(entry_id=entry.id, revision__number__lte=revision)
    if (row := rows.order_by("-revision_id").first()) is None:
        raise NotFoundError(f"The {entry.noun} {entry.name!r} is newer than revision {revision}.")
    return unpack_entry(row.section, row.after)


def version_with_digest(entry: Entry, digest: str) -> Entry | None:
    """The version that someone read, given its `entry_digest`."""
    if entry_digest(entry) == digest:
        return entry
    rows = Change.objects.filter(entry_id=entry.id).order_by("-revision_id")
    versions = (unpack_entry(entry.section, row) for row in rows.values_list("after", flat=True))
    return next((version for version in versions if entry_digest(version) == digest), None)


def restoring_changes(catalog: Catalog, entry: Entry, revision: int) -> Document:
    """The fields that differ from that revision's, with the values that they had then."""
    fields = changed_fields(entry, version_at(entry, revision), catalog)
    return {name: change["to"] for name, change in fields.items()}


def restoring_drafts(catalog: Catalog, entry: Entry, revision: int) -> list[Draft]:
    return [Draft(type(entry), restoring_changes(catalog, entry, revision), entry.id, partial=True)]


def _predecessor(catalog: Catalog, entry: Entry) -> KeyedEntry | None:
    if isinstance(entry, KeyedEntry) and entry.replaces:
        return catalog.table(type(entry)).by_id.get(id_of_key(entry.replaces))
    return None


def _event(catalog: Catalog, row: Change) -> Event:
    new = unpack_entry(row.section, row.after)
    old = unpack_entry(row.section, row.before) if row.before else None
    revision = row.revision
    return Event(
        revision=revision.number,
        time=revision.time,
        actor=revision.actor,
        via=revision.via,
        note=revision.note,
        kind=row.section,
        id=new.id,
        name=catalog.full_name(new),
        action=action_of(old, new),
        fields=fields_changed(catalog, old, new),
    )
