"""IREE's exports in tests: made from a catalog, read into one, and compared."""

import json
from functools import cache

from benchmarks.exports import export
from benchmarks.matrix import Selection, matrix_of
from catalog.files.source import Source
from catalog.importing import read_files
from catalog.starter import starter_sources

_UNORDERED = ("root_obj", "module_dir_paths", "presets")


@cache
def starter():
    return read_files(starter_sources())


def exported(catalog, format_name="iree-execution", **filters):
    selection = Selection.named(catalog, filters or {"toolchain": ["iree"]})
    text = b"".join(export(matrix_of(catalog).select(selection), format_name))
    return unordered(json.loads(text, object_pairs_hook=_each_once))


def reference(shared, name):
    return unordered(json.loads((shared / "reference/iree" / f"{name}.json").read_text()))


def as_source(data):
    return Source("export.json", json.dumps(data).encode())


def unordered(data):
    if isinstance(data, dict):
        return {k: sorted(v) if k in _UNORDERED else unordered(v) for k, v in data.items()}
    return list(map(unordered, data)) if isinstance(data, list) else data


def objects(data, type_name):
    """Every listing of the objects of one type in an execution export."""
    return [
        item
        for machine in data.values()
        for shard in machine["shards"]
        for address, item in shard["run_configs"]["keyed_obj_map"].items()
        if address.startswith(f"{type_name}:")
    ]


def _each_once(pairs):
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)
