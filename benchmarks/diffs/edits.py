"""The entries that differ between two catalogs."""

from collections.abc import Collection
from typing import Any, NamedTuple

from catalog.core.documents import to_document
from catalog.core.entries import Entry
from catalog.core.frozen import Catalog
from catalog.core.shapes import fields_of


class Edit(NamedTuple):
    """What happened to one entry."""

    id: str
    action: str
    """`created`, `revived`, `retired`, `removed` (from a file) or `changed`."""
    fields: tuple[str, ...] = ()

    def limited_to(self, fields: Collection[str]) -> "Edit | None":
        """The part of the edit that changes these fields, if any does."""
        kept = tuple(name for name in self.fields if name in fields)
        return self._replace(fields=kept) if kept else None


class Edits(dict[str, Edit]):
    """By the entry's ID."""

    def __init__(self, old: Catalog, new: Catalog) -> None:
        self.old, self.new = old, new
        self.entries: dict[str, tuple[Entry | None, Entry | None]] = {
            **{was.id: (was, None) for now, was in old.differences(new) if now is None},
            **{now.id: (was, now) for was, now in new.differences(old)},
        }
        for entry_id, (was, now) in self.entries.items():
            if edit := _edit(entry_id, was, now):
                self[entry_id] = edit

    def entry(self, edit: Edit) -> Entry:
        was, now = self.entries[edit.id]
        entry = now or was
        assert entry
        return entry

    def describe(self, edit: Edit) -> dict[str, Any]:
        was, now = self.entries[edit.id]
        entry, fields = self.entry(edit), {}
        if was and now and edit.fields:
            before = to_document(was, self.old, defaults=True)
            after = to_document(now, self.new, defaults=True)
            fields = {name: {"from": before[name], "to": after[name]} for name in edit.fields}
        name = (self.new if now else self.old).full_name(entry)
        identity = {"kind": entry.section, "id": entry.id, "name": name}
        return identity | {"action": edit.action, "fields": fields}


def _edit(entry_id: str, was: Entry | None, now: Entry | None) -> Edit | None:
    if was is None or now is None:
        return Edit(entry_id, "created" if now else "removed")
    if was.active != now.active:
        return Edit(entry_id, "revived" if now.active else "retired")
    fields = tuple(
        name
        for name, field in fields_of(type(now)).items()
        if getattr(was, field.attribute) != getattr(now, field.attribute)
    )
    return Edit(entry_id, "changed", fields) if fields else None
