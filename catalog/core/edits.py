"""The one validation: drafts applied to a frozen catalog give a new one, or all their problems."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from catalog.core import checks, typed_options
from catalog.core.checks import describe
from catalog.core.documents import Draft, unnested
from catalog.core.entries import KINDS, Entry, KeyedEntry, Kind
from catalog.core.frozen import Catalog
from catalog.core.keys import TRANSPARENT_KEY, as_key, fold, id_of_key, id_of_name, new_key
from catalog.core.problems import MAX_PROBLEMS, InvalidError, Problem
from catalog.core.shapes import RecordOf, fields_of
from catalog.core.successors import replacing_nothing, succession, with_successors

# The API shows these beside the fields, and clients send back what they were shown.
_NOT_FIELDS = ("id", "origin")


def apply(before: Catalog, drafts: Iterable[Draft]) -> Catalog:
    """The catalog with these entries created or changed. Raises InvalidError."""
    return Editor(before).apply(drafts)


class Applied(NamedTuple):
    draft: Draft
    entry_id: str
    values: dict[str, Any]
    """The fields that the draft gave, by attribute."""


class _Reading(NamedTuple):
    """What a draft's document says by itself, before it meets an existing entry."""

    draft: Draft
    values: dict[str, Any]
    stated: Entry
    """The values as an entry. Its `id` is empty unless the document gives one."""
    problems: list[Problem]


class Editor:
    """Applies drafts kind by kind, so that each can name the entries of those before it.

    An import differs from an edit in `match`, `merge`, `repeated` and `finish_kind`.
    """

    def __init__(self, before: Catalog) -> None:
        self.before = self.catalog = before
        self.problems: list[Problem] = []
        self.drafts: dict[str, Draft] = {}
        """The draft that gave each entry, by the entry's ID."""
        self.applied: list[Applied] = []
        self._entry_ids: dict[int, str] = {}
        """By the `id()` of a draft, so that a nested value finds its axis."""
        self._listed: dict[tuple[str, str], Entry] = {}
        """By origin and ID, what the drafts that give a key or an ID state."""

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
        """Note a problem at the entry's draft or, if it has none, under the entry's name."""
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
        found = self.catalog.candidates(draft.kind, _key_of(stated) or stated.name, stated.scope)
        return next((entry for entry in found if self.may_mean(draft, stated, entry)), None)

    def may_mean(self, draft: Draft, stated: Entry, namesake: Entry) -> bool:
        """Not if the file lists that entry as another, nor if the draft is its successor."""
        if namesake.id == _given_id(stated):
            return True
        if isinstance(stated, KeyedEntry) and isinstance(namesake, KeyedEntry) and stated.replaces:
            earlier_in_line = namesake.retired and namesake.replaces != stated.replaces
            if namesake.key == stated.replaces or earlier_in_line:
                return False
        return not self._listed_as_another(draft, stated, namesake.id)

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
        readings = self._read_all(drafts)
        self._listed = {
            (draft.origin, entry_id): stated
            for draft, _, stated, _ in readings
            if stated.name and (entry_id := _given_id(stated))
        }
        entries: dict[str, Entry] = {}
        drawn_ids: dict[str, str] = {}
        for reading in readings:
            draft, values, stated, problems = reading
            if draft.target:
                current: Entry | None = self.catalog.get(kind, draft.target)
            else:
                current = self.match(draft, stated)
            entry_id = current.id if current else self._new_id(reading, drawn_ids)
            if entry_id in entries:
                entry = self.repeated(draft, entries[entry_id], values)
            elif current:
                entry = self.merge(draft, current, values)
                given_id = stated.id if draft.target else ""
                problems += _changes_to_fixed_fields(current, entry, given_id)
            else:
                keyless = isinstance(stated, KeyedEntry) and not stated.key
                key = {"key": entry_id} if keyless else {}
                entry = replace(stated, id=entry_id, origin=draft.origin, **key)
            for problem in problems + _missing(entry, problems):
                self.refuse(draft, problem, entry.name)
            # A flawed entry stays, so that what names it adds no second error.
            if entry.name and all(entry.scope):
                entries[entry_id] = entry
                self.drafts.setdefault(entry_id, draft)
                self.applied.append(Applied(draft, entry_id, values))
                self._entry_ids[id(draft)] = entry_id
        self.catalog = self.catalog.with_entries(entries.values())
        self.finish_kind(kind)

    def _read_all(self, drafts: list[Draft]) -> list[_Reading]:
        readings, problems = [], 0
        for reading in map(self._read, drafts):
            readings.append(reading)
            problems += len(reading.problems)
            if problems > MAX_PROBLEMS:  # Reporting these ends the edit.
                break
        return readings

    def _read(self, draft: Draft) -> _Reading:
        document, given_id = draft.document, None
        if isinstance(document, Mapping) and not document.keys().isdisjoint(_NOT_FIELDS):
            given_id = document.get("id")
            document = {name: item for name, item in document.items() if name not in _NOT_FIELDS}
        values, problems = RecordOf(draft.kind).read_fields(document, self.catalog)
        if not values.get("key"):
            values.pop("key", None)
        if draft.parent:
            values["axis"] = self._entry_ids.get(id(draft.parent), "")
        entry_id = _as_id(given_id)
        if given_id and not entry_id:
            problems.append(Problem("is not a UUID that an entry can have", path=("id",)))
        return _Reading(draft, values, draft.kind(id=entry_id, **values), problems)

    def _new_id(self, reading: _Reading, drawn_ids: dict[str, str]) -> str:
        """`drawn_ids` gives two drafts of one name the same ID, so that they count as repeated."""
        draft, _, stated, problems = reading
        existing = self.catalog.table(draft.kind).by_id
        if given := _given_id(stated):
            if given not in existing:
                return given
            message = f"belongs to the {describe(existing[given])}, and is never reused"
            problems.append(Problem(message, path=("key" if _key_of(stated) else "id",)))
            return new_key()
        from_name = id_of_name(stated.section, stated.scope, stated.name)
        taken = from_name in existing or self._listed_as_another(draft, stated, from_name)
        fresh = new_key() if taken or isinstance(stated, KeyedEntry) else from_name
        return drawn_ids.setdefault(from_name, fresh)

    def _listed_as_another(self, draft: Draft, stated: Entry, entry_id: str) -> bool:
        """Whether the draft's own file renames or retires that entry, which frees its name."""
        listed = self._listed.get((draft.origin, entry_id))
        return listed is not None and (listed.retired or fold(listed.name) != fold(stated.name))

    def _retire_replaced(self, kind: type[KeyedEntry]) -> dict[str, str]:
        heirs, in_circles = succession(self.catalog, kind)
        for entry in in_circles:
            message = "goes round in a circle. Retire the entry that is to go"
            if entry.replaces == entry.key:
                message = "is the entry's own key. A successor needs a new one"
            self.report(entry, Problem(message, path=("replaces",)))
        for entry in replacing_nothing(self.before, self.catalog, kind):
            # A file may have dropped the old entry, and must still load into an empty database.
            if not self.drafts[entry.id].origin:
                message = f"no {kind.noun} has the key {entry.replaces}"
                self.report(entry, Problem(message, path=("replaces",)))
        replaced = (self.catalog.get(kind, entry_id) for entry_id in heirs)
        live = [entry for entry in replaced if not entry.retired]
        for entry in live:
            # A file may go on listing a replaced entry, but reviving one by hand is a mistake.
            draft, old = self.drafts.get(entry.id), self.before.table(kind).by_id.get(entry.id)
            if draft and not draft.origin and old and old.retired:
                heir = describe(self.catalog.get(kind, heirs[entry.id]))
                self.report(entry, Problem(f"the {heir} replaces it", path=("retired",)))
        self.catalog = self.catalog.with_entries(replace(entry, retired=True) for entry in live)
        return heirs


def _key_of(stated: Entry) -> str:
    return stated.key if isinstance(stated, KeyedEntry) else ""


def _given_id(stated: Entry) -> str:
    """The ID that follows from a document's key, or else the one that it gives, if any."""
    return id_of_key(key) if (key := _key_of(stated)) else stated.id


def _as_id(value: Any) -> str:
    """A UUID without a suffix, in lower case. Empty for anything else."""
    key = as_key(value) if isinstance(value, str) else None
    return key if key and key == id_of_key(key) and key != TRANSPARENT_KEY else ""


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
