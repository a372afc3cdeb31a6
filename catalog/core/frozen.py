"""The whole catalog in memory. It never changes: an edit gives a new one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar, TypeVarTuple

from catalog.core.entries import KINDS, Entry, KeyedEntry, Kind
from catalog.core.keys import as_key, fold, id_of_key
from catalog.core.problems import NotFoundError, suggest
from catalog.core.references import Ref
from catalog.core.shapes import fields_of
from catalog.core.tags import Tags

E = TypeVar("E", bound=Entry)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Table(Generic[E]):
    """The entries of one kind. Catalogs share the tables that an edit did not touch."""

    def __init__(self, by_id: Mapping[str, E]) -> None:
        self.by_id = by_id

    @cached_property
    def ordered(self) -> tuple[E, ...]:
        # Sorted here and not in SQL, where each database has an order of its own.
        return tuple(sorted(self.by_id.values(), key=lambda entry: (fold(entry.name), entry.id)))

    @cached_property
    def active(self) -> tuple[E, ...]:
        return tuple(entry for entry in self.ordered if entry.active)

    @cached_property
    def by_name(self) -> dict[str, list[E]]:
        index = defaultdict(list)
        for entry in self.by_id.values():
            for name in spellings(entry):
                index[name].append(entry)
        return dict(index)


class Difference(NamedTuple):
    before: Entry | None
    after: Entry


class Catalog:
    def __init__(self, tables: Mapping[Kind, Table[Any]] | None = None) -> None:
        self._tables = tables or {kind: Table({}) for kind in KINDS}
        self._derived: dict[object, Any] = {}

    def __iter__(self) -> Iterator[Entry]:
        for kind in KINDS:
            yield from self.all(kind)

    def with_entries(self, entries: Iterable[Entry]) -> Catalog:
        """A catalog in which these entries are added, or take the place of those with their IDs."""
        changed: dict[Kind, dict[str, Entry]] = defaultdict(dict)
        for entry in entries:
            if self._tables[type(entry)].by_id.get(entry.id) != entry:
                changed[type(entry)][entry.id] = entry
        tables = {kind: Table({**self._tables[kind].by_id, **new}) for kind, new in changed.items()}
        return Catalog({**self._tables, **tables}) if tables else self

    def differences(self, before: Catalog) -> list[Difference]:
        """The entries that `before` lacks or has in another form."""
        found = []
        for kind, table in self._tables.items():
            if (earlier := before.table(kind)) is not table:
                pairs = ((earlier.by_id.get(entry.id), entry) for entry in table.by_id.values())
                found += [
                    Difference(old, new) for old, new in pairs if old is not new and old != new
                ]
        return found

    def derive(self, compute: Callable[[Catalog, *Arguments], T], *arguments: *Arguments) -> T:
        """`compute(self, *arguments)`, kept for as long as this catalog is, so never stale."""
        call = (compute, *arguments)
        if call not in self._derived:
            self._derived[call] = compute(self, *arguments)
        result: T = self._derived[call]
        return result

    def table(self, kind: type[E]) -> Table[E]:
        return self._tables[kind]

    def get(self, kind: type[E], entry_id: str) -> E:
        return self.table(kind).by_id[entry_id]

    def all(self, kind: type[E]) -> tuple[E, ...]:
        return self.table(kind).ordered

    def active(self, kind: type[E]) -> tuple[E, ...]:
        return self.table(kind).active

    def tags(self, kind: Kind, scope: tuple[str, ...] | None = None) -> Tags:
        return self.derive(Tags, kind, scope)

    def by_full_name(self, kind: type[E]) -> list[E]:
        """In the order that files list them: each scope's entries together."""
        return sorted(self.all(kind), key=lambda entry: fold(self.full_name(entry)))

    def find(self, kind: type[E], text: str, scope: tuple[str, ...] | None = None) -> E:
        """The entry with this ID, key, name or alias. Raises NotFoundError with the near names."""
        found = self.candidates(kind, text, scope)
        if len(found) == 1:
            return found[0]
        noun = kind.noun
        if found:
            options = ", ".join(sorted(self.reference(entry) for entry in found))
            raise NotFoundError(f"{text!r} names more than one {noun}: {options}.")
        if scope and kind.scope_fields == ("vocabulary",):
            noun = scope[0].replace("_", " ")
        names = [
            entry.name if scope else self.full_name(entry)
            for entry in self.all(kind)
            if not entry.retired and scope in (None, entry.scope)
        ]
        raise NotFoundError(f"Unknown {noun} {text[:300]!r}.{suggest(text, names)}")

    def candidates(self, kind: type[E], text: str, scope: tuple[str, ...] | None = None) -> list[E]:
        """Whatever the text may name. A live entry hides the retired ones that had its name."""
        table = self.table(kind)
        key = as_key(text)
        if key and (entry := table.by_id.get(id_of_key(key))) and scope in (None, entry.scope):
            return [entry]
        name = fold(text)
        found = self._with_full_name(table, name) if kind.scope_fields and scope is None else []
        found = found or [e for e in table.by_name.get(name, ()) if scope in (None, e.scope)]
        return [entry for entry in found if not entry.retired] or found

    def full_name(self, entry: Entry) -> str:
        """The name with its scope, such as `toolchain/backend` or `vocabulary/term`."""
        scope = (
            part if isinstance(part, str) else self.full_name(part) for part in self._scope(entry)
        )
        return "/".join((*scope, entry.name))

    def reference(self, entry: Entry, scope: tuple[str, ...] | None = None) -> str:
        """Text that `find` turns back into this entry: its name where that will do."""
        name = entry.name if scope or not entry.scope_fields else self.full_name(entry)
        if not entry.retired and self.candidates(type(entry), name, scope) == [entry]:
            return name
        return entry.key if isinstance(entry, KeyedEntry) else entry.id

    def _scope(self, entry: Entry) -> Iterator[Entry | str]:
        for name, value in zip(entry.scope_fields, entry.scope, strict=True):
            shape = fields_of(type(entry))[name].shape
            yield self.get(shape.kind, value) if isinstance(shape, Ref) and value else value

    def _with_full_name(self, table: Table[E], name: str) -> list[E]:
        # Names may hold slashes themselves, so each slash is tried as the end of the scope.
        return [
            entry
            for end, character in enumerate(name)
            if character == "/"
            for entry in table.by_name.get(name[end + 1 :], ())
            if name[: end + 1] in self._scope_spellings(entry)
        ]

    def _scope_spellings(self, entry: Entry) -> list[str]:
        """Each way to write what comes before the entry's name, such as `toolchain/`."""
        prefixes = [""]
        for part in self._scope(entry):
            if isinstance(part, str):
                names = [fold(part)]
            else:
                names = [p + name for p in self._scope_spellings(part) for name in spellings(part)]
            prefixes = [f"{prefix}{name}/" for prefix in prefixes for name in names]
        return prefixes


def spellings(entry: Entry) -> set[str]:
    """The entry's name and aliases, in the form in which names are compared."""
    return {fold(name) for name in (entry.name, *entry.aliases)}
