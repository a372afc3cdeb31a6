"""From a hash in a log to what it stands for."""

from typing import Any

from benchmarks.matrix import Batch, Matrix, lookup, matrix_of
from benchmarks.matrix.modules import Module
from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.questions.describing import describe, describe_entry
from benchmarks.questions.searching import id_in, name_of, runs_called
from benchmarks.snapshots import past
from catalog import store
from catalog.core.entries import KINDS, Entry, KeyedEntry
from catalog.core.frozen import Catalog
from catalog.core.keys import as_key, fold
from catalog.core.problems import NotFoundError, suggest

_SHORTEST_KEY = 8
_SHOWN = 5


def resolve_anywhere(text: str, *, runs_only: bool = False) -> dict[str, Any]:
    """As `resolve` in the live catalog, or else in the last snapshot to have the ID.

    `snapshot` then names that snapshot.
    """
    live = store.current()
    try:
        if runs_only:
            return describe(lookup.find(live, text, modules=False))
        return resolve(matrix_of(live), text)
    except NotFoundError:
        prefix = id_in(text)
        if not prefix or not (found := past.find(live, prefix, modules=not runs_only)):
            raise
    return describe(found.item) | {"snapshot": found.snapshot.name}


def resolve(matrix: Matrix, text: str) -> dict[str, Any]:
    """What an ID, its start, a key, a name or a module's folder is. `type` says which it was."""
    catalog, text = matrix.catalog, text.strip()
    entries = entries_called(catalog, text)
    if (prefix := id_in(text)) and not as_key(text):
        try:
            return describe(lookup.find(catalog, prefix, among=matrix))
        except NotFoundError:
            if not (entries := entries or _with_key_starting(catalog, text)):
                raise
    match entries or _with_key_starting(catalog, text):
        case [entry]:
            return describe_entry(matrix, entry)
        case []:
            return describe(_run_or_module_called(matrix, text))
        case several:
            names = ", ".join(f"the {entry.noun} {entry.id}" for entry in several[:_SHOWN])
            raise lookup.AmbiguousError(f"{text!r} names {names}.")


def _with_key_starting(catalog: Catalog, text: str) -> list[Entry]:
    if len(text) < _SHORTEST_KEY or as_key(text):
        return []
    return [e for e in catalog if isinstance(e, KeyedEntry) and e.key.startswith(text.lower())]


def _run_or_module_called(matrix: Matrix, text: str) -> Batch | Module:
    if as_key(text):
        raise NotFoundError(f"No entry has the key {text}.")
    found = list(runs_called(matrix, text))
    exact = [item for item in found if fold(name_of(item)) == fold(text)]
    match exact or found:
        case [item]:
            return item
        case []:
            kinds = KIND_OF_FILTER.values()
            names = (entry.name for kind in kinds for entry in matrix.catalog.all(kind))
            raise NotFoundError(
                f"{text[:100]!r} is no name, key or ID, nor an ID's first "
                f"{lookup.SHORTEST_PREFIX} or more digits.{suggest(text, names)}"
            )
        case several:
            ids = ", ".join(map(lookup.id_of, several[:_SHOWN]))
            raise lookup.AmbiguousError(f"{text!r} names several runs or modules: {ids}.")


def entries_called(catalog: Catalog, text: str) -> list[Entry]:
    """The entries of any kind with this key, name or alias."""
    return [entry for kind in KINDS for entry in catalog.candidates(kind, text.strip())]
