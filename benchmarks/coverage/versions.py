"""Two versions of a backend's op table, and what the step between them does to the models."""

from collections import Counter
from typing import Any

from benchmarks.coverage.cells import Cell, Target, table_of
from catalog.core.entries import Backend, Model, OpCapability
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError
from catalog.ops.graph import short_type


def compare_tables(catalog: Catalog, backend_name: str, old: str, new: str = "") -> dict[str, Any]:
    """The ops `added`, `removed` and `changed`, and the models that `gain` or `lose`.

    `new` defaults to the version in force. A model whose ops came and went is in both lists.
    """
    backend = catalog.find(Backend, backend_name)
    if not (new := new or backend.op_version):
        raise BenchgridError(f"{backend_name} has no op table in force, so name two versions.")
    was, now = (table_of(catalog, backend, version).rows for version in (old, new))
    targets = [Target(catalog, backend, version) for version in (old, new)]
    gain, lose, unknown = [], [], []
    for model in catalog.active(Model):
        before, after = (target.cell(model) for target in targets)
        if before["nodes"] and after["nodes"]:
            shares = {"model": model.name, "from": before["share"], "to": after["share"]}
            if gained := _fewer_unsupported(before, after):
                gain.append(shares | {"ops": gained})
            if lost := _fewer_unsupported(after, before):
                lose.append(shares | {"ops": lost})
        elif after["state"] != "incompatible":
            unknown.append(model.name)
    changes = {op: _changes(was[op], now[op]) for op in sorted(was.keys() & now.keys())}
    return {
        "backend": catalog.full_name(backend),
        "old": old,
        "new": new,
        "added": sorted(now.keys() - was.keys()),
        "removed": sorted(was.keys() - now.keys()),
        "changed": [{"op": op, "fields": fields} for op, fields in changes.items() if fields],
        "gain": gain,
        "lose": lose,
        "unknown": unknown,
    }


def _changes(old: OpCapability, new: OpCapability) -> dict[str, dict[str, Any]]:
    was, now = _abilities(old), _abilities(new)
    return {name: {"from": was[name], "to": now[name]} for name in now if was[name] != now[name]}


def _abilities(row: OpCapability) -> dict[str, Any]:
    return {
        "texture": row.texture,
        "buffer": row.buffer,
        "dynamic_shape": row.dynamic_shape,
        "data_types": sorted(set(map(short_type, row.data_types))),
    }


def _fewer_unsupported(before: Cell, after: Cell) -> list[str]:
    nodes: Counter[str] = Counter()
    for sign, cell in ((1, before), (-1, after)):
        for gap in cell["unsupported"]:
            nodes[gap["op"]] += sign * gap["count"]
    return sorted(op for op, fewer in nodes.items() if fewer > 0)
