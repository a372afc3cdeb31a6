"""The one validation: drafts applied to a frozen catalog give a new one, or all their problems."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from catalog.core import checks, typed_options
from catalog.core.checks import describe
from catalog.core.documents import Draft, unnested
from catalog.core.entries import KINDS, Entry, KeyedEntry, Kind
from catalog.core.frozen import Catalog
from catalog.core.keys import TRANSPARENT_KEY, as_key, id_of_key, id_of_name, new_key
from catalog.core.problems import MAX_PROBLEMS, InvalidError, Problem
from catalog.core.shapes import RecordOf, fields_of
from catalog.core.successors import successors, with_successors


def apply(before: Catalog, drafts: Iterable[Draft]) -> Catalog:
    """The catalog with these entries created or changed. Raises InvalidError."""
    return Editor(before).apply(drafts)


class Editor:
    """Applies drafts kind by kind, so that each can name the entries of those before it."""

    def __init__(self, before: Catalog) -> None:
        self.before = self.catalog = before
        self.problems: list[Problem] = []
        self.drafts: dict[str, Draft] = {}
        """The draft that gave each entry, by the entry's ID."""
        self.stated: list[tuple[Draft, str, dict[str, Any]]] = []
        """Each draft with its entry's ID and the fields that it gave."""
        self._entry_ids: dict[int, str] = {}

    def apply(self, drafts: Iterable[Draft]) -> Catalog:
        by_kind = defaultdict(list)
        for nested in drafts:
            for draft in unnested(nested):
                by_kind[draft.kind].append(draft)
        heirs: dict[str, str] = {}
        for kind in KINDS:
            self._apply_kind(kind, by_kind[kind])
            if issubclass(kind, KeyedEntry):
                heirs |= self._retire_replaced(kind)
        if heirs:
            self.catalog = self.catalog.with_entries(with_successors(self.catalog, heirs))
        respelled = typed_options.respelled(self.before, self.catalog, self.report)
        self.catalog = self.catalog.with_entries(respelled)
        for entry, problem in checks.check(self.before, self.catalog):
            self.report(entry, problem)
        if self.problems:
            raise InvalidError(dict.fromkeys(self.problems))
        return self.catalog

    def report(self, entry: Entry, problem: Problem) -> None:
        if draft := self.drafts.get(entry.id):
            self.refuse(draft, problem, entry.name)
        else:
            self._note(Problem(str(problem), place=describe(entry)))

    def refuse(self, draft: Draft, problem: Problem, name: str = "") -> None:
        place = draft.locate(problem.path)
        if place or draft.parent:
            subject = f"{draft.kind.noun} {name!r}" if name else draft.kind.noun
            place = f"{place}: {subject}" if place else subject
        self._note(Problem(problem.message, place, problem.path))

    def _note(self, problem: Problem) -> None:
        self.problems.append(problem)
        if len(self.problems) > MAX_PROBLEMS:
            raise InvalidError(dict.fromkeys(self.problems))

    def match(self, draft: Draft, stated: Entry) -> Entry | None:
        """The existing entry that a draft with no target means. An edit means none: it creates."""
        if draft.parent is None:
            return None
        key = stated.key if isinstance(stated, KeyedEntry) else ""
        found = self.catalog.candidates(draft.kind, key or stated.name, stated.scope)
        return found[0] if found else None

    def merge(self, draft: Draft, current: Entry, values: dict[str, Any]) -> Entry:
        """The existing entry as the draft wants it."""
        if draft.partial:
            return replace(current, **values)
        kept = {name: getattr(current, name) for name in ("id", "origin", *current.fixed_fields)}
        return draft.kind(**kept | values)

    def repeated(self, draft: Draft, first: Entry, values: dict[str, Any]) -> Entry:
        """What becomes of an entry that a second draft describes too."""
        if self.merge(draft, first, values) != first:
            field = "key" if "key" in values else "name"
            where = self.drafts[first.id].locate(()) or "this edit"
            message = f"{values.get(field)} also stands for the different {first.noun} "
            problem = Problem(f"{message}{first.name!r} at {where}", path=(field,))
            self.refuse(draft, problem, values.get("name", ""))
        return first

    def finish_kind(self, kind: Kind) -> None:
        """Called once the drafts of a kind are in, before any later kind looks names up."""

    def _apply_kind(self, kind: Kind, drafts: list[Draft]) -> None:
        entries: dict[str, Entry] = {}
        by_name: dict[str, str] = {}
        for draft in drafts:
            values, given_id, problems = self._read(draft)
            stated = kind(id=given_id, **values)
            current = self.catalog.get(kind, draft.target) if draft.target else None
            current = current or self.match(draft, stated)
            entry_id = current.id if current else self._new_id(stated, by_name, problems)
            if entry_id in entries:
                entry = self.repeated(draft, entries[entry_id], values)
            elif current:
                entry = self.merge(draft, current, values)
                problems += _changes_to_fixed_fields(
                    current, entry, given_id if draft.target else ""
                )
            else:
                keyless = isinstance(stated, KeyedEntry) and not stated.key
                key = {"key": entry_id} if keyless else {}
                entry = replace(stated, id=entry_id, origin=draft.origin, **key)
            problems += _missing(entry, problems)
            for problem in problems:
                self.refuse(draft, problem, entry.name)
            # A flawed entry stays, so that what names it adds no second error.
            if entry.name and all(entry.scope):
                entries[entry_id] = entry
                self.drafts.setdefault(entry_id, draft)
                self.stated.append((draft, entry_id, values))
                self._entry_ids[id(draft)] = entry_id
        self.catalog = self.catalog.with_entries(entries.values())
        self.finish_kind(kind)

    def _read(self, draft: Draft) -> tuple[dict[str, Any], str, list[Problem]]:
        document, given_id = draft.document, None
        if isinstance(document, Mapping) and ("id" in document or "origin" in document):
            # The API shows both beside the fields, and clients send back what they were shown.
            given_id = document.get("id")
            document = {
                name: item for name, item in document.items() if name not in ("id", "origin")
            }
        values, problems = RecordOf(draft.kind).read_fields(document, self.catalog)
        if not values.get("key"):
            values.pop("key", None)
        if draft.parent:
            values["axis"] = self._entry_ids.get(id(draft.parent), "")
        entry_id = as_key(given_id if isinstance(given_id, str) else "") if given_id else ""
        if (
            entry_id is None
            or entry_id not in ("", id_of_key(entry_id))
            or entry_id == TRANSPARENT_KEY
        ):
            problems.append(Problem("is not a UUID that an entry can have", path=("id",)))
            entry_id = ""
        return values, entry_id, problems

    def _new_id(self, stated: Entry, by_name: dict[str, str], problems: list[Problem]) -> str:
        existing = self.catalog.table(type(stated)).by_id
        key = stated.key if isinstance(stated, KeyedEntry) else ""
        if given := (id_of_key(key) if key else stated.id):
            if given not in existing:
                return given
            message = f"belongs to the {describe(existing[given])}, and is never reused"
            problems.append(Problem(message, path=("key" if key else "id",)))
            return new_key()
        born = id_of_name(stated.section, stated.scope, stated.name)
        fresh = new_key() if isinstance(stated, KeyedEntry) or born in existing else born
        return by_name.setdefault(born, fresh)

    def _retire_replaced(self, kind: Kind) -> dict[str, str]:
        heirs = successors(self.catalog, kind)
        live = [entry for old in heirs if not (entry := self.catalog.get(kind, old)).retired]
        for entry in live:
            draft, old = self.drafts.get(entry.id), self.before.table(kind).by_id.get(entry.id)
            if draft and not draft.origin and old and old.retired:
                heir = describe(self.catalog.get(kind, heirs[entry.id]))
                self.report(entry, Problem(f"the {heir} replaces it", path=("retired",)))
        self.catalog = self.catalog.with_entries(replace(entry, retired=True) for entry in live)
        return heirs


def _changes_to_fixed_fields(current: Entry, entry: Entry, given_id: str) -> list[Problem]:
    changed = [
        name for name in entry.fixed_fields if getattr(entry, name) != getattr(current, name)
    ]
    if given_id not in ("", current.id):
        changed.append("id")
    return [Problem("never changes once saved", path=(name,)) for name in changed]


def _missing(entry: Entry, known: list[Problem]) -> list[Problem]:
    missing = RecordOf(type(entry)).missing(entry, known)
    if isinstance(entry, KeyedEntry) and entry.reserved:
        needed = {"name", *entry.scope_fields}
        fields = fields_of(type(entry))
        return [problem for problem in missing if fields[str(problem.path[0])].attribute in needed]
    return missing
