"""Imports: which entry a file's document means, and when taking it would lose someone's work."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import orjson
from msgspec.structs import replace

from catalog.core.checks import describe
from catalog.core.documents import Draft, to_document
from catalog.core.edits import Editor
from catalog.core.entries import KINDS, Backend, Entry, KeyedEntry, Kind, Term
from catalog.core.frozen import Catalog
from catalog.core.keys import fold, id_of_key
from catalog.core.problems import ConflictError, Problem
from catalog.core.shapes import fields_of

Baselines = Mapping[str, Mapping[str, Entry]]
"""For each origin, its entries by ID as it last brought them."""
Managed = str | tuple[str, Kind]
"""An origin or, where a table speaks for just one kind, that part of it."""


class Importer(Editor):
    def __init__(
        self, before: Catalog, baselines: Baselines, *, prune: Collection[Managed], force: bool
    ) -> None:
        super().__init__(before)
        self.baselines, self.prune, self.force = baselines, prune, force
        self.brought: dict[str, dict[str, Entry]] = defaultdict(dict)
        """What the baselines of this import's origins gain or change."""
        self._old_names: dict[tuple[str, Kind], dict[tuple[tuple[str, ...], str], str]] = {}
        self._pruned: list[Entry] = []

    def apply(self, drafts: Iterable[Draft]) -> Catalog:
        after = super().apply(drafts)
        if not self.force and (conflicts := list(self._conflicts(after))):
            advice = Problem("Nothing was imported. Update the file, or force the import.")
            raise ConflictError([*conflicts, advice])
        for draft, entry_id, values in self.stated:
            self.brought[draft.origin][entry_id] = self._as_brought(draft, entry_id, values)
        return after.with_entries(self._claimed(after))

    def match(self, draft: Draft, stated: Entry) -> Entry | None:
        table = self.catalog.table(draft.kind).by_id
        if isinstance(stated, KeyedEntry) and stated.key:
            return table.get(id_of_key(stated.key))
        if stated.id in table or (stated.id and stated.retired):
            return table.get(stated.id)
        named = self.catalog.table(draft.kind).by_name
        holders = [e for e in named.get(fold(stated.name), ()) if e.scope == stated.scope]
        if not isinstance(stated, Term):
            holders = [entry for entry in holders if fold(entry.name) == fold(stated.name)]
        if isinstance(stated, KeyedEntry):
            holders = [entry for entry in holders if entry.origin == draft.origin]
        if holders:
            return min(holders, key=lambda entry: entry.retired)
        # The file's own entry, renamed elsewhere, or in the file with its old name as an alias.
        old_names = self._names_brought(draft)
        for name in (stated.name, *stated.aliases):
            entry = table.get(old_names.get((stated.scope, fold(name)), ""))
            if entry and entry.origin == draft.origin:
                return entry
        return None

    def merge(self, draft: Draft, current: Entry, values: dict[str, Any]) -> Entry:
        if not isinstance(current, Term):
            return super().merge(draft, current, {"retired": False} | values)
        # Many files declare `onnx`. Each adds to the term, and takes back only what it brought.
        mine = self.baselines.get(draft.origin, {}).get(current.id) or Term(id="")
        merged = {"retired": False} | values
        for field in fields_of(Term).values():
            name, held = field.attribute, getattr(current, field.attribute)
            if draft.partial and name not in values:
                continue
            if name in ("aliases", "tags"):
                theirs = [item for item in held if item not in getattr(mine, name)]
                wanted = {*values.get(name, ()), *theirs}
                items = dict.fromkeys((*held, *values.get(name, ())))
                merged[name] = tuple(item for item in items if item in wanted)
            elif name == "options":
                merged[name] = {k: held[k] for k in held if k not in mine.options} | values.get(
                    name, {}
                )
            elif name not in values and held == getattr(mine, name):
                merged[name] = field.default
        if current.origin != draft.origin:
            merged["name"] = current.name
        return replace(current, **merged)

    def repeated(self, draft: Draft, first: Entry, values: dict[str, Any]) -> Entry:
        adds = isinstance(first, Term) or (isinstance(first, Backend) and draft.partial)
        if adds and self.drafts[first.id].origin != draft.origin:
            return self.merge(draft, first, values)
        return super().repeated(draft, first, values)

    def finish_kind(self, kind: Kind) -> None:
        if not self.prune:
            return
        origins = {part for part in self.prune if isinstance(part, str)}
        origins |= {part[0] for part in self.prune if isinstance(part, tuple) and part[1] is kind}
        lacking = [
            entry
            for entry in self.catalog.table(kind).by_id.values()
            if entry.origin in origins and not entry.retired and entry.id not in self.drafts
        ]
        if kind is Term:
            others = [held for origin, held in self.baselines.items() if origin not in origins]
            lacking = [term for term in lacking if not any(term.id in held for held in others)]
        self._pruned += lacking
        self.catalog = self.catalog.with_entries(replace(e, retired=True) for e in lacking)

    def _as_brought(self, draft: Draft, entry_id: str, values: dict[str, Any]) -> Entry:
        entry = self.catalog.get(draft.kind, entry_id)
        shared = isinstance(entry, Term)
        if not (shared or draft.partial):
            return entry
        base = self._baseline(draft.origin, entry, inherit=not shared) if draft.partial else None
        final = values if shared else {name: getattr(entry, name) for name in values}
        return replace(base or draft.kind(id=entry_id), **final)

    def _names_brought(self, draft: Draft) -> dict[tuple[tuple[str, ...], str], str]:
        cache_key = (draft.origin, draft.kind)
        if cache_key not in self._old_names:
            self._old_names[cache_key] = {
                (entry.scope, fold(entry.name)): entry.id
                for entry in self.baselines.get(draft.origin, {}).values()
                if type(entry) is draft.kind
            }
        return self._old_names[cache_key]

    def _baseline(self, origin: str, entry: Entry, *, inherit: bool) -> Entry | None:
        """The entry as this origin last brought it or, failing that, as its own origin did."""
        own = self.baselines.get(origin, {}).get(entry.id)
        return own or (self.baselines.get(entry.origin, {}).get(entry.id) if inherit else None)

    def _conflicts(self, after: Catalog) -> Iterator[Problem]:
        # A file that holds all of another's entries is a copy of it, not a stranger whose suite
        # happens to have the same name.
        strangers = {
            entry.origin
            for kind in KINDS
            for entry in self.before.table(kind).by_id.values()
            if not entry.retired and entry.id not in self.drafts
        }
        for current, proposed in after.differences(self.before):
            if current is None or (draft := self.drafts.get(current.id)) is None:
                continue
            inherit = isinstance(current, KeyedEntry) or current.origin not in strangers
            base = self._baseline(draft.origin, current, inherit=inherit)
            foreign = current.origin and not base
            cause = f"is managed by {current.origin!r}" if foreign else "was edited elsewhere"
            for name in _edited_fields(current, base):
                if _would_lose(current, proposed, name):
                    here = _shown(current, self.before, name)
                    there = _shown(proposed, after, name)
                    message = f"{cause}. The catalog has {here}; the file has {there}"
                    place = f"{draft.locate((name,))}: {current.noun} {current.name!r}"
                    yield Problem(message, place, (name,))
        for entry in self._pruned:
            base = self._baseline(entry.origin, entry, inherit=False)
            if not isinstance(entry, Term) and (edited := _edited_fields(entry, base)):
                shown = ", ".join(f"{n}: {_shown(entry, self.before, n)}" for n in edited)
                message = f"was edited elsewhere ({shown}), and the file lacks it"
                yield Problem(message, describe(entry))

    def _claimed(self, after: Catalog) -> Iterator[Entry]:
        """A file manages what it changed last, and what no other file manages."""
        for entry_id, draft in self.drafts.items():
            entry = after.get(draft.kind, entry_id)
            changed = entry != self.before.table(draft.kind).by_id.get(entry_id)
            if not entry.origin or (changed and not isinstance(entry, Term)):
                yield replace(entry, origin=draft.origin)


def _edited_fields(current: Entry, base: Entry | None) -> list[str]:
    return [
        name
        for name, field in fields_of(type(current)).items()
        if name not in ("key", "retired")
        and getattr(current, field.attribute)
        != (getattr(base, field.attribute) if base else field.default)
    ]


def _would_lose(current: Entry, proposed: Entry, name: str) -> bool:
    attribute = fields_of(type(current))[name].attribute
    held, wanted = getattr(current, attribute), getattr(proposed, attribute)
    if isinstance(current, Term) and name == "options":
        return any(wanted.get(option, value) != value for option, value in held.items())
    if isinstance(current, Backend) and name in ("formats", "device_kinds") and held:
        return not set(held) <= set(wanted)
    return bool(held != wanted) and not (isinstance(current, Term) and isinstance(held, tuple))


def _shown(entry: Entry, catalog: Catalog, name: str) -> str:
    return orjson.dumps(to_document(entry, catalog, defaults=True)[name]).decode()
