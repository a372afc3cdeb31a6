"""Ops against backends, and models against backends."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from benchmarks.coverage.cells import Target
from benchmarks.coverage.report import ranked_ops
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.ops import OpIndex
from catalog import store
from catalog.admin.pages import render
from catalog.admin.paging import Paged
from catalog.core.entries import Backend, CompileConfig, Model
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.searching import search
from catalog.ops.demands import Demands, demands_of

_OPS_A_PAGE, _MODELS_A_PAGE = 100, 50
_TABLES_A_PAGE, _TARGETS_A_PAGE = 6, 4
_RANKED, _GAPS_SHOWN = 15, 12


def tables(request: HttpRequest) -> HttpResponse:
    catalog, words = store.current(), fold(request.GET.get("q", "")).split()
    targets, context = _targets(request, catalog)
    columns = Paged(request, targets, _TABLES_A_PAGE, "tables", "c")
    rows = [target.table.rows for target in columns]
    categories = {op: row.category for table in rows for op, row in table.items() if row.category}
    names = sorted({op for table in rows for op in table})
    names = [op for op in names if all(w in fold(f"{op} {categories.get(op, '')}") for w in words)]
    shown = Paged(request, names, _OPS_A_PAGE, "ops")
    return render(
        request,
        "benchmarks/ops.html",
        "Ops",
        columns=columns,
        rows=[(op, categories.get(op, ""), [table.get(op) for table in rows]) for op in shown],
        page=shown,
        column_page=columns,
        **context,
    )


def coverage(request: HttpRequest) -> HttpResponse:
    """A column is a backend's table under each set of demands that its compile configs make."""
    catalog = store.current()
    targets, context = _targets(request, catalog)
    demanding: dict[str | None, dict[Demands, str]] = {}
    for config in catalog.active(CompileConfig):
        demanding.setdefault(config.backend, {}).setdefault(demands_of(config), config.id)
    keys = [
        (target.backend.id, target.version, config)
        for target in targets
        if request.GET.get("backend") or target.version == target.backend.op_version
        for config in demanding.get(target.backend.id, {Demands(): ""}).values()
    ]
    chosen = Paged(request, keys, _TARGETS_A_PAGE, "tables", "c")
    columns = [catalog.derive(_columns)[key] for key in chosen]
    found = search(catalog, Model, request.GET.get("q", ""))
    models = [model for model in found if isinstance(model, Model) and model.active]
    known = [model for model in models if any(model.id in column["known"] for column in columns)]
    shown = Paged(request, known, _MODELS_A_PAGE, "models")
    return render(
        request,
        "benchmarks/coverage.html",
        "Coverage",
        columns=columns,
        rows=[(model, [column["target"].cell(model) for column in columns]) for model in shown],
        without_ops=sum(1 for model in models if not model.ops),
        gaps_shown=f":{_GAPS_SHOWN}",
        page=shown,
        column_page=chosen,
        **context,
    )


def _targets(request: HttpRequest, catalog: Catalog) -> tuple[list[Target], dict[str, Any]]:
    """The op tables of the backend that is asked for, or of all, and what their form needs."""
    owned = [
        (catalog.get(Backend, key), version) for key, version in catalog.derive(OpIndex).tables
    ]
    targets = [Target(catalog, backend, version) for backend, version in owned if backend.active]
    targets.sort(key=lambda t: (fold(t.name), t.version != t.backend.op_version, t.version))
    context = {"backends": list(dict.fromkeys(target.name for target in targets))}
    if name := request.GET.get("backend"):
        wanted = catalog.find(Backend, name)
        targets = [target for target in targets if target.backend is wanted]
    return targets, context


def _columns(catalog: Catalog) -> Memo[tuple[str, str, str], dict[str, Any]]:
    def column(key: tuple[str, str, str]) -> dict[str, Any]:
        backend_id, version, config_id = key
        config = catalog.get(CompileConfig, config_id) if config_id else None
        target = Target(catalog, catalog.get(Backend, backend_id), version, config)
        cells = {
            model.id: target.cell(model) | {"model": model.name}
            for model in catalog.active(Model)
            if model.ops
        }
        ranked = ranked_ops(cells.values())
        return {
            "target": target,
            "known": {model for model, cell in cells.items() if cell["state"] != "incompatible"},
            "full": sum(1 for cell in cells.values() if cell["state"] == "full"),
            "judged": sum(1 for cell in cells.values() if cell["nodes"]),
            "missing": ranked[:_RANKED],
            "more_missing": max(len(ranked) - _RANKED, 0),
        }

    return Memo(column, room=200)
