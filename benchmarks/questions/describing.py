"""A run, a module or an entry as `resolve` reports it."""

from typing import Any

from benchmarks.exports.lines import records
from benchmarks.matrix import Batch, Matrix, Selection, matrix_of
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Module
from benchmarks.matrix.selection import KIND_OF_FILTER
from catalog.core.documents import to_document
from catalog.core.entries import Entry


def describe(found: Batch | Module) -> dict[str, Any]:
    return _describe_run(found) if isinstance(found, Batch) else _describe_module(found)


def _describe_run(run: Batch) -> dict[str, Any]:
    (record,), (placement,) = records([run]), run.group.placements
    keys = _module_keys(run.module) | {
        "execution_config": key_of(placement.execution),
        "device": placement.device.key,
        "input": key_of(placement.input),
        "axes": {axis.name: value.key for axis, value in placement.axes},
    }
    return {"type": "run", **record, "imported_model_id": run.module.source.id, "keys": keys}


def _describe_module(module: Module) -> dict[str, Any]:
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


def describe_entry(matrix: Matrix, entry: Entry) -> dict[str, Any]:
    description = {"type": entry.noun.replace(" ", "_"), **to_document(entry, matrix.catalog)}
    if type(entry) in KIND_OF_FILTER.values():
        description["runs"] = matrix.select(Selection.of(entry)).count()
    return description


def _module_keys(module: Module) -> dict[str, Any]:
    return {
        "model": module.source.model.key,
        "import_config": key_of(module.source.config),
        "compile_config": key_of(module.build.config),
    }
