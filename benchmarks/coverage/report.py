"""Coverage of models by compile configs, and the ops that would help most."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from benchmarks.coverage.cells import Cell, Target, table_of, versions_of
from benchmarks.coverage.pairs import OF_PAIRS, scheduled_models
from benchmarks.filters import Filters, selected
from benchmarks.matrix import Selection
from benchmarks.matrix.ids import key_of
from catalog.core.entries import Backend, CompileConfig, Model, Toolchain
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError


def coverage(catalog: Catalog, filters: Filters, op_version: str = "") -> dict[str, Any]:
    """A result for each model and compile config, and each config's missing ops, best first.

    `op_version` looks at that table instead of the one in force, on the backends that have it.
    A backend that does not read a model's format shows only if the filters name both.
    """
    found = selected(filters, catalog)
    catalog, selection = found.catalogs[0], found.steps["entries"].selection
    scheduled = scheduled_models(found)
    models = [model for model in catalog.active(Model) if selection.admits(Model, model)]
    both_named = Model in selection.ids and len(selection.ids.keys() & OF_PAIRS) > 1
    results, missing = [], []
    for config, backend in _configs(catalog, selection, op_version):
        target = Target(catalog, backend, op_version or backend.op_version, config)
        place = {"compile_config": config and config.name, "backend": target.name}
        head = place | {"op_version": target.version or None, "fallback": backend.fallback}
        paired = models
        if scheduled is not None:
            paired = [m for m in models if m.id in scheduled[key_of(config), backend.id]]
        cells = [{"model": model.name, **head, **target.cell(model)} for model in paired]
        results += [cell for cell in cells if both_named or cell["state"] != "incompatible"]
        missing += [place | item for item in ranked_ops(cells)]
    return {"results": results, "missing_ops": missing}


def _configs(
    catalog: Catalog, selection: Selection, op_version: str
) -> list[tuple[CompileConfig | None, Backend]]:
    """A backend that has a table but nothing to compile stands by itself."""
    by_backend: dict[str | None, list[CompileConfig | None]] = defaultdict(list)
    for compile_config in catalog.active(CompileConfig):
        by_backend[compile_config.backend].append(compile_config)
    pairs = [
        (config, backend)
        for backend in catalog.active(Backend)
        if selection.admits(Backend, backend)
        and selection.admits(Toolchain, catalog.get(Toolchain, backend.toolchain))
        for config in by_backend[backend.id] or [None]
        if selection.admits(CompileConfig, config)
        and (config or Backend in selection.ids or versions_of(catalog, backend))
    ]
    if not op_version:
        return pairs
    having = [pair for pair in pairs if op_version in versions_of(catalog, pair[1])]
    if not having:
        if len({backend.id for _, backend in pairs}) == 1:
            table_of(catalog, pairs[0][1], op_version)
        raise BenchgridError(f"None of these backends has an op table {op_version!r}.")
    return having


def ranked_ops(cells: Iterable[Cell]) -> list[dict[str, Any]]:
    """An op `completes` the models in which nothing else is unsupported."""
    completes: dict[str, list[str]] = defaultdict(list)
    causes: dict[str, set[str]] = defaultdict(set)
    nodes: dict[str, int] = defaultdict(int)
    blocked: list[str] = []
    for cell in cells:
        ops = set()
        for gap in cell["unsupported"]:
            ops.add(op := gap["op"])
            nodes[op] += gap["count"]
            causes[op].add(gap["cause"])
        blocked += ops
        if len(ops) == 1:
            completes[op].append(cell["model"])
    models = Counter(blocked)
    return [
        {
            "op": op,
            "completes": len(completes[op]),
            "completed_models": completes[op],
            "models": models[op],
            "nodes": nodes[op],
            "causes": sorted(causes[op]),
        }
        for op in sorted(nodes, key=lambda op: (-len(completes[op]), -models[op], -nodes[op], op))
    ]
