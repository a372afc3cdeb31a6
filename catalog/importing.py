"""Importing files: into the database, or into a catalog that lives only in memory."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import islice

from catalog import store
from catalog.core.conflicts import Baselines
from catalog.core.entries import KINDS, Entry, KeyedEntry
from catalog.core.frozen import Catalog
from catalog.core.origins import Importer, Managed
from catalog.core.packing import pack, unpack
from catalog.core.problems import MAX_PROBLEMS, InvalidError, Problem
from catalog.core.successors import successor_notes
from catalog.files.bundle import Bundle
from catalog.files.source import Source
from catalog.models import Origin
from catalog.store.past import StoredPast

_NAMED = 5


def import_files(
    sources: Sequence[Source],
    author: store.Author,
    *,
    dry_run: bool = False,
    prune: bool = False,
    force: bool = False,
) -> store.Outcome:
    """Import the files as one transaction. Raises InvalidError with all their errors."""
    notes: list[str] = []

    def edit(before: Catalog) -> Catalog:
        bundle = Bundle(sources, before)
        after = import_bundle(before, bundle, author, dry_run=dry_run, prune=prune, force=force)
        notes.extend(bundle.notes)
        return after

    outcome = store.write(edit, author, dry_run=dry_run)
    outcome.notes[:0] = notes
    return outcome


def import_bundle(
    before: Catalog,
    bundle: Bundle,
    author: store.Author,
    *,
    dry_run: bool,
    prune: bool,
    force: bool,
) -> Catalog:
    """An import's edit, for `store.write`. It records what each origin brought."""
    baselines = stored_baselines()
    past, pruned = StoredPast(author.actor), bundle.origins if prune else ()
    importer = Importer(before, baselines, past, prune=pruned, force=force)
    after = _apply(bundle, importer)
    bundle.notes.extend(_taken_over(before, after))
    bundle.notes.extend(islice(successor_notes(before, after), MAX_PROBLEMS))
    if prune:
        bundle.notes.extend(_not_pruned(before, after, importer.drafts, bundle.origins))
    if not dry_run:
        _store_baselines(baselines, importer.brought)
    return after


def _taken_over(before: Catalog, after: Catalog) -> Iterator[str]:
    moves: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for old, new in after.differences(before):
        if old and old.origin and old.origin != new.origin:
            moves[old.origin, new.origin].append(new)
    for (origin, heir), entries in moves.items():
        yield f"{heir!r} changes, and now manages, what {origin!r} brought: {_listed(entries)}."


def _not_pruned(
    before: Catalog, after: Catalog, held: Container[str], pruned: Collection[Managed]
) -> Iterator[str]:
    """Who deletes an entry from an exported catalog expects it to go, but it has another origin."""
    by_origin: dict[str, list[Entry]] = defaultdict(list)
    kinds = {kind for part in pruned for kind in (KINDS if isinstance(part, str) else part[1:])}
    for kind in kinds:
        for entry in before.table(kind).by_id.values():
            if entry.origin not in pruned and not after.get(kind, entry.id).retired:
                by_origin[entry.origin].append(entry)
    for origin, entries in sorted(by_origin.items()):
        lacking = [entry for entry in entries if entry.id not in held]
        if lacking and len(lacking) < len(entries) / 2:
            manager = repr(origin) if origin else "no file"
            yield f"Not pruned, since {manager} manages them: {_listed(lacking)}."


def _listed(entries: Sequence[Entry]) -> str:
    names = sorted(f"{entry.noun} {entry.name!r}" for entry in entries)
    rest = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + rest


def read_files(sources: Sequence[Source]) -> Catalog:
    """The catalog that the files give by themselves, with no database."""
    bundle = Bundle(sources, Catalog())
    importer = Importer(Catalog(), {})
    catalog = _apply(bundle, importer)
    keyless = [
        Problem("has no key", f"{draft.locate(())}: {draft.kind.noun} {values['name']!r}")
        for draft, _, values in importer.applied
        if issubclass(draft.kind, KeyedEntry) and "key" not in values
    ]
    if keyless:
        advice = "Without keys, IDs would change on every call. Write them in with `add_keys FILE`."
        raise InvalidError([*keyless, Problem(advice)])
    return catalog


def _apply(bundle: Bundle, importer: Importer) -> Catalog:
    if not bundle.complete:
        raise InvalidError(bundle.problems)
    importer.problems += bundle.problems
    return importer.apply(bundle.drafts)


def stored_baselines() -> Baselines:
    return {
        name: {entry.id: entry for entry in unpack(entries)}
        for name, entries in Origin.objects.values_list("name", "entries")
    }


def _store_baselines(stored: Baselines, brought: Baselines) -> None:
    for name, entries in brought.items():
        if (merged := {**stored.get(name, {}), **entries}) != stored.get(name):
            Origin(name=name, entries=pack(merged.values())).save()
