"""Importing files: into the database, or into a catalog that lives only in memory."""

from collections.abc import Sequence

from catalog import store
from catalog.core.conflicts import Baselines
from catalog.core.entries import KeyedEntry
from catalog.core.frozen import Catalog
from catalog.core.origins import Importer
from catalog.core.packing import pack, unpack
from catalog.core.problems import InvalidError, Problem
from catalog.files.bundle import Bundle
from catalog.files.source import Source
from catalog.models import Origin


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
        notes.extend(bundle.notes)
        return import_bundle(before, bundle, dry_run=dry_run, prune=prune, force=force)

    outcome = store.write(edit, author, dry_run=dry_run)
    outcome.notes = notes
    return outcome


def import_bundle(
    before: Catalog, bundle: Bundle, *, dry_run: bool, prune: bool, force: bool
) -> Catalog:
    """An import's edit, for `store.write`. It records what each origin brought."""
    baselines = stored_baselines()
    importer = Importer(before, baselines, prune=bundle.origins if prune else (), force=force)
    after = _apply(bundle, importer)
    if not dry_run:
        _store_baselines(baselines, importer.brought)
    return after


def read_files(sources: Sequence[Source]) -> Catalog:
    """The catalog that the files give by themselves, with no database."""
    bundle = Bundle(sources, Catalog())
    importer = Importer(Catalog(), {}, prune=(), force=False)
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
