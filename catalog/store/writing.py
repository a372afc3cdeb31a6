"""The one write path: lock, validate, store in bulk, record history, advance the revision."""

import getpass
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass

import msgspec
from django.conf import settings
from django.db import connection, transaction
from django.utils.module_loading import import_string

from catalog import models
from catalog.core.documents import Draft, entry_digest
from catalog.core.edits import Editor
from catalog.core.entries import Entry, Kind
from catalog.core.frozen import Catalog, Difference, spellings
from catalog.core.packing import pack_entry
from catalog.core.problems import ConflictError, Problem
from catalog.core.tags import newly_idle
from catalog.store.outcome import Outcome
from catalog.store.reading import Head, current, latest, remember

_ADVISORY_LOCK = 0x62656E6368
_BATCH = 2000


@dataclass(frozen=True)
class Author:
    """Who writes, through which door (admin, api or command), and why."""

    actor: str
    via: str
    note: str = ""

    @classmethod
    def at_terminal(cls, note: str = "") -> "Author":
        actor = "unknown"
        with suppress(KeyError, OSError):  # A container's user may have no name.
            actor = getpass.getuser()
        return cls(actor, models.Revision.Via.COMMAND, note)


class StaleError(ConflictError):
    """The entry changed after the writer read it."""


@contextmanager
def locked(lock: int = _ADVISORY_LOCK) -> Iterator[None]:
    """A transaction that holds a lock, by default that on writing the catalog. Readers go on."""
    # SQLite's transactions are IMMEDIATE, which takes its one write lock.
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [lock])
        yield


def write(edit: Callable[[Catalog], Catalog], author: Author, *, dry_run: bool = False) -> Outcome:
    """Store what `edit` makes of the current catalog: all of it or, if it raises, none."""
    with nullcontext() if dry_run else locked():
        before = current()
        after = edit(before)
        impact = import_string(settings.CATALOG_REVIEWER)(before, after)
        outcome = Outcome(before, after, impact, written=not dry_run)
        outcome.notes += newly_idle(before, after)
        if outcome.differences and not dry_run:
            head = _store(outcome.differences, author)
            transaction.on_commit(lambda: remember(head, after))
    return outcome


def save(
    drafts: Sequence[Draft],
    author: Author,
    *,
    dry_run: bool = False,
    versions: Mapping[str, str] | None = None,
) -> Outcome:
    """Create or change entries. `versions` has the `entry_digest` a target must still have."""
    entries: list[Entry] = []

    def edit(before: Catalog) -> Catalog:
        for draft in drafts:
            if versions and draft.target and draft.target in versions:
                entry = before.get(draft.kind, draft.target)
                if entry_digest(entry) != versions[entry.id]:
                    message = f"The {entry.noun} {entry.name!r} was changed since you read it."
                    raise StaleError([Problem(message)])
        editor = Editor(before)
        after = editor.apply(drafts)
        for draft, entry_id, _ in editor.applied:
            if not draft.parent:
                entries.append(after.get(draft.kind, entry_id))
        return after

    outcome = write(edit, author, dry_run=dry_run)
    outcome.entries = entries
    return outcome


def _store(differences: list[Difference], author: Author) -> Head:
    revision = models.Revision.objects.create(
        number=latest().number + 1, actor=author.actor, via=author.via, note=author.note
    )
    by_kind = defaultdict(list)
    for _, entry in differences:
        by_kind[type(entry)].append(entry)
    for kind, entries in by_kind.items():
        _store_rows(kind, entries, revision.number)
    _store_names(differences)
    changes = (
        models.Change(
            revision_id=revision.number,
            section=new.section,
            entry_id=new.id,
            before=pack_entry(old) if old else "",
            after=pack_entry(new),
        )
        for old, new in differences
    )
    models.Change.objects.bulk_create(changes, _BATCH)
    return Head(revision.number, revision.token)


def _store_rows(kind: Kind, entries: list[Entry], revision: int) -> None:
    table = models.TABLE_OF_KIND[kind]
    columns = {field.name: field.attname for field in table._meta.concrete_fields}
    del columns["revision"]
    rows = [
        table(
            revision=revision,
            **{columns[name]: msgspec.to_builtins(getattr(entry, name)) for name in columns},
        )
        for entry in entries
    ]
    updated = [name for name in (*columns, "revision") if name != "id"]
    table.objects.bulk_create(
        rows, _BATCH, update_conflicts=True, unique_fields=["id"], update_fields=updated
    )


def _store_names(differences: list[Difference]) -> None:
    renamed = [(old, new) for old, new in differences if not old or _names(old) != _names(new)]
    # All old names go first, so that two entries can trade theirs.
    stale = [old.id for old, _ in renamed if old]
    for start in range(0, len(stale), _BATCH):
        models.Name.objects.filter(entry_id__in=stale[start : start + _BATCH]).delete()
    names = (
        models.Name(scope=scope, folded=folded, entry_id=new.id)
        for _, new in renamed
        for scope, folded in _names(new)
    )
    models.Name.objects.bulk_create(names, _BATCH)


def _names(entry: Entry) -> set[tuple[str, str]]:
    scope = "/".join((entry.section, *entry.scope))
    return set() if entry.retired else {(scope, name) for name in spellings(entry)}
