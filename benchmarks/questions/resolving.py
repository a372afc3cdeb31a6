"""From a hash in a log to what it stands for."""

from typing import Any

from benchmarks.exports.lines import records
from benchmarks.matrix import Batch, Selection, lookup, matrix_of
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Module
from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.snapshots import past
from catalog import store
from catalog.core.documents import to_document
from catalog.core.entries import KINDS, Entry
from catalog.core.frozen import Catalog
from catalog.core.keys import as_key
from catalog.core.problems import NotFoundError


def resolve_anywhere(text: str, *, runs_only: bool = False) -> dict[str, Any]:
    """As `resolve` in the live catalog or, for an ID that has left it, in the last snapshot to
    have it, which `snapshot` then names."""
    live = store.current()
    try:
        if runs_only:
            return _describe(lookup.find(live, text, modules=False))
        return resolve(live, text)
    except NotFoundError:
        prefix = lookup.as_prefix(text)
        if not prefix or not (found := past.find(live, prefix, modules=not runs_only)):
            raise
    return _describe(found[1]) | {"snapshot": found[0].name}


def resolve(catalog: Catalog, text: str) -> dict[str, Any]:
    """What a run ID, module ID, prefix of one, key or name is. `type` says which it was."""
    if not as_key(text.strip()):
        try:
            found = lookup.find(catalog, text)
        except NotFoundError:
            if not entries_called(catalog, text):
                raise
        else:
            return _describe(found)
    match entries_called(catalog, text):
        case [entry]:
            return describe_entry(catalog, entry)
        case []:
            raise NotFoundError(f"No entry has the key {text.strip()}.")
        case several:
            names = ", ".join(f"the {entry.noun} {entry.id}" for entry in several)
            raise lookup.AmbiguousError(f"{text!r} names {names}.")


def entries_called(catalog: Catalog, text: str) -> list[Entry]:
    """The entries of any kind with this key, name or alias."""
    return [entry for kind in KINDS for entry in catalog.candidates(kind, text.strip())]


def describe_run(run: Batch) -> dict[str, Any]:
    (record,), (placement,) = records([run]), run.group.placements
    keys = _module_keys(run.module) | {
        "execution_config": key_of(placement.execution),
        "device": placement.device.key,
        "input": key_of(placement.input),
        "axes": {axis.name: value.key for axis, value in placement.axes},
    }
    return {"type": "run", **record, "imported_model_id": run.module.source.id, "keys": keys}


def describe_module(module: Module) -> dict[str, Any]:
    own = matrix_of(module.build.catalog).batches_of(module.source)
    return {
        "type": "module",
        "id": module.id,
        "name": module.name,
        **module.record(),
        "imported_model_id": module.source.id,
        "keys": _module_keys(module),
        "runs": sum(
            len(group) for other, group in own if other.build.config is module.build.config
        ),
    }


def describe_entry(catalog: Catalog, entry: Entry) -> dict[str, Any]:
    description = {"type": entry.noun.replace(" ", "_"), **to_document(entry, catalog)}
    if type(entry) in KIND_OF_FILTER.values():
        description["runs"] = matrix_of(catalog).select(Selection.of(entry)).count()
    return description


def _describe(found: Batch | Module) -> dict[str, Any]:
    return describe_run(found) if isinstance(found, Batch) else describe_module(found)


def _module_keys(module: Module) -> dict[str, Any]:
    return {
        "model": module.source.model.key,
        "import_config": key_of(module.source.config),
        "compile_config": key_of(module.build.config),
    }
