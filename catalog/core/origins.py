"""Imports: which entry a file's document means, and which entries the file then manages.

An origin is a file's name for itself. Its baseline is its entries as it last brought them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from catalog.core.conflicts import Baselines, Overwrites, baseline_of
from catalog.core.documents import Draft
from catalog.core.edits import Applied, Editor
from catalog.core.entries import Backend, Entry, KeyedEntry, Kind, Term
from catalog.core.frozen import Catalog
from catalog.core.keys import fold, id_of_key, id_of_name
from catalog.core.marks import MARK_FIELD
from catalog.core.past import Exports, Past
from catalog.core.problems import MAX_PROBLEMS, ConflictError, Problem
from catalog.core.shapes import fields_of

Managed = str | tuple[str, Kind]
"""An origin or, where a table speaks for just one kind, that part of it."""
_ScopedName = tuple[tuple[str, ...], str]


class Importer(Editor):
    """An editor whose drafts have no target: each finds its entry by key, ID or name."""

    def __init__(
        self,
        before: Catalog,
        baselines: Baselines,
        past: Past | None = None,
        *,
        prune: Collection[Managed] = (),
        force: bool = False,
    ) -> None:
        super().__init__(before)
        self.baselines, self.prune, self.force = baselines, prune, force
        self.past = past or Past()
        self._exports = Exports(before, self.past)
        self.brought: dict[str, dict[str, Entry]] = defaultdict(dict)
        """What the baselines of this import's origins gain or change."""
        self._brought_by_name: dict[tuple[str, Kind], dict[_ScopedName, Entry]] = {}
        self._pruned: list[Entry] = []

    def apply(self, drafts: Iterable[Draft]) -> Catalog:
        after = super().apply(drafts)
        if not self.force:
            self._refuse_lost_edits(after)
        for applied in self.applied:
            self.brought[applied.draft.origin][applied.entry_id] = self._as_brought(applied)
        return after.with_entries(self._claimed(after))

    def match(self, draft: Draft, stated: Entry) -> Entry | None:
        table = self.catalog.table(draft.kind).by_id
        if isinstance(stated, KeyedEntry) and stated.key:
            return table.get(id_of_key(stated.key))
        # A retired entry has yielded its name, so its ID alone says which it is.
        if stated.id in table or (stated.id and stated.retired):
            return table.get(stated.id)
        searches = (self._named_alike, self._once_named_alike, self._exported_alike)
        found = (entry for search in searches for entry in search(draft, stated))
        return next((entry for entry in found if self.may_mean(draft, stated, entry)), None)

    def merge(self, draft: Draft, current: Entry, values: dict[str, Any]) -> Entry:
        revived = {"retired": False} | values
        if not isinstance(current, Term):
            return super().merge(draft, current, revived)
        whole = super().merge(draft, current, revived)
        if whole == current:
            return current
        exported = self._exports.entry(draft.mark, Term, current.id)
        base = baseline_of(current, self.baselines, draft.origin) or exported or Term(id="")
        merged = _merged_term(draft, current, base, revived)
        # Another file may call the term by an alias, which is no wish to rename it.
        may_rename = exported or current.origin == draft.origin
        return merged if may_rename else replace(merged, name=current.name)

    def repeated(self, draft: Draft, first: Entry, values: dict[str, Any]) -> Entry:
        adds = isinstance(first, Term) or (isinstance(first, Backend) and draft.partial)
        if adds and self.drafts[first.id].origin != draft.origin:
            return self.merge(draft, first, values)
        return super().repeated(draft, first, values)

    def finish_kind(self, kind: Kind) -> None:
        """Prunes, so that a name in a later kind finds a new entry and not the one that went."""
        origins = {part for part in self.prune if isinstance(part, str)}
        origins |= {part[0] for part in self.prune if isinstance(part, tuple) and part[1] is kind}
        if not origins:
            return
        lacking = [
            entry
            for entry in self.catalog.table(kind).by_id.values()
            if entry.origin in origins and not entry.retired and entry.id not in self.drafts
        ]
        if kind is Term:  # It stays if another file declares it too.
            others = [origin for origin in self.baselines if origin not in origins]
            lacking = [term for term in lacking if not baseline_of(term, self.baselines, *others)]
        self._pruned += lacking
        self.catalog = self.catalog.with_entries(replace(entry, retired=True) for entry in lacking)

    def _named_alike(self, draft: Draft, stated: Entry) -> list[Entry]:
        """Live ones first. Only a term answers to an alias, and a key stays with its origin."""
        name = fold(stated.name)
        holders = [
            entry
            for entry in self.catalog.table(draft.kind).by_name.get(name, ())
            if entry.scope == stated.scope
            and (isinstance(entry, Term) or fold(entry.name) == name)
            and (not isinstance(entry, KeyedEntry) or entry.origin == draft.origin)
        ]
        return sorted(holders, key=lambda entry: entry.retired)

    def _once_named_alike(self, draft: Draft, stated: Entry) -> Iterator[Entry]:
        """The file's own entry, renamed elsewhere, or in the file with its old name as an alias."""
        if (draft.origin, draft.kind) not in self._brought_by_name:
            self._brought_by_name[draft.origin, draft.kind] = {
                (entry.scope, fold(entry.name)): entry
                for entry in self.baselines.get(draft.origin, {}).values()
                if type(entry) is draft.kind
            }
        by_name = self._brought_by_name[draft.origin, draft.kind]
        for name in (stated.name, *stated.aliases):
            brought = by_name.get((stated.scope, fold(name)))
            if brought and (entry := self.catalog.table(draft.kind).by_id.get(brought.id)):
                # A copy of a file lists entries that the first file still manages.
                shared = entry.origin == brought.origin and not isinstance(entry, KeyedEntry | Term)
                if shared or entry.origin == draft.origin:
                    yield entry

    def _exported_alike(self, draft: Draft, stated: Entry) -> Iterator[Entry]:
        """An export gives no ID where it follows from the name, which may since have changed."""
        if not draft.mark:
            return
        entry_id = id_of_name(stated.section, stated.scope, stated.name)
        entry = self.catalog.table(draft.kind).by_id.get(entry_id)
        exported = entry and self._exports.entry(draft.mark, draft.kind, entry_id)
        if entry and exported and fold(exported.name) == fold(stated.name):
            yield entry

    def _refuse_lost_edits(self, after: Catalog) -> None:
        overwrites = Overwrites(
            self.before, after, self.drafts, self.baselines, self.past, self._exports
        )
        conflicts = [
            *islice(overwrites.in_fields(), MAX_PROBLEMS + 1),
            *overwrites.by_pruning(self._pruned),
        ]
        if conflicts:
            advice = "Nothing was imported. Update the file, or force the import."
            exports = {d.origin for d in self.drafts.values() if d.mark and not d.partial}
            if not exports.isdisjoint(self.baselines):
                advice += f" If your team keeps this export in git, delete its `{MARK_FIELD}` line."
            raise ConflictError([*conflicts, Problem(advice)])

    def _as_brought(self, applied: Applied) -> Entry:
        """The entry's new baseline, which holds nothing that someone else gave it."""
        draft, entry_id, values = applied
        entry = self.catalog.get(draft.kind, entry_id)
        if isinstance(entry, Term):
            base = baseline_of(entry, self.baselines, draft.origin) if draft.partial else None
        elif draft.partial:
            base = baseline_of(entry, self.baselines, draft.origin, entry.origin)
            values = {name: getattr(entry, name) for name in values}
        else:
            return entry
        return replace(base or draft.kind(id=entry_id), **values)

    def _claimed(self, after: Catalog) -> Iterator[Entry]:
        """A file manages what it changed last, and what no other file manages."""
        for entry_id, draft in self.drafts.items():
            entry = after.get(draft.kind, entry_id)
            changed = entry != self.before.table(draft.kind).by_id.get(entry_id)
            if not entry.origin or (changed and not isinstance(entry, Term)):
                yield replace(entry, origin=draft.origin)


def _merged_term(draft: Draft, current: Term, base: Entry, values: dict[str, Any]) -> Term:
    """Many files declare `onnx`. Each adds to the term, and takes back only what it brought."""
    merged = dict(values)
    for field in fields_of(Term).values():
        name = field.attribute
        if draft.partial and name not in values:
            continue
        held, brought = getattr(current, name), getattr(base, name)
        stated = values.get(name, field.default)
        if name in ("aliases", "tags"):
            kept = (item for item in held if item in stated or item not in brought)
            merged[name] = tuple(dict.fromkeys((*kept, *stated)))
        elif name == "options":
            theirs = {option: value for option, value in held.items() if option not in brought}
            merged[name] = dict(sorted((theirs | stated).items()))
        elif name not in values and held == brought:
            merged[name] = field.default
    return replace(current, **merged)
