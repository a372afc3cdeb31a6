"""A run's page, and a module's: what the ID is made of, the commands, and the results."""

import shlex
from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from benchmarks.admin.links import url
from benchmarks.admin.results import history_context
from benchmarks.exports.lines import records
from benchmarks.matrix import Batch, lookup, matrix_of
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Module
from benchmarks.matrix.templates import commands_in
from benchmarks.results.history import history_of
from benchmarks.results.latest import State, state_of
from benchmarks.runner.records import PLACEHOLDER
from benchmarks.snapshots import past
from benchmarks.snapshots.storage import LIVE
from benchmarks.snapshots.versions import catalog_named
from catalog.admin.pages import render
from catalog.core.entries import KeyedEntry, Suite
from catalog.core.keys import TRANSPARENT_KEY, numbered
from catalog.core.problems import NotFoundError

Part = tuple[int, str, KeyedEntry | str | None]
"""A position in an ID, what stands there, and the entry or the earlier ID."""


def page(request: HttpRequest, prefix: str) -> HttpResponse:
    snapshot = request.GET.get("snapshot", "")
    try:
        found, snapshot = _find(prefix, snapshot)
    except lookup.AmbiguousError:
        return redirect(url("find", q=prefix))
    except NotFoundError:
        if not (points := history_of(prefix.lower())):
            raise
        context = history_context(request, points)
        return render(
            request, "benchmarks/run.html", points[-1].result.name, id=prefix.lower(), **context
        )
    module = found if isinstance(found, Module) else found.module
    catalog, config = module.build.catalog, module.build.config
    steps = [
        _step("Imported model ID", module.source.id, _source_parts(module)),
        _step(
            "Module ID",
            module.id,
            [(0, "imported model ID", module.source.id), (1, "compile config", config)],
        ),
    ]
    source = module.source
    own = {"model": source.model, "import_config": source.config, "compile_config": config}
    siblings = {name: catalog.reference(entry) for name, entry in own.items() if entry}
    if isinstance(found, Batch):
        (record,) = records([found])
        steps.append(_step("Run ID", record["id"], _placement_parts(found)))
        context = _of_run(request, found, record)
    else:
        record, context = module.record() | {"id": module.id, "name": module.name}, {}
    reading = f" --snapshot={shlex.quote(snapshot)}" if snapshot else ""
    return render(
        request,
        "benchmarks/run.html",
        record["name"],
        crumbs=[("Matrix", url("matrix", snapshot=snapshot))],
        id=record["id"],
        record=record,
        is_run=isinstance(found, Batch),
        snapshot=snapshot,
        steps=steps,
        stages=[stage for name in ("import", "compile", "run") if (stage := _stage(record, name))],
        reproduce=f"benchgrid run_matrix --run={record['id']}{reading}",
        siblings=url("runs", snapshot=snapshot, **siblings),
        **context,
    )


def _find(text: str, snapshot: str) -> tuple[Batch | Module, str]:
    """The run or module, and the snapshot that it was read from, if any."""
    catalog = catalog_named(snapshot or LIVE)
    try:
        return lookup.find(catalog, text), snapshot
    except NotFoundError:
        prefix = None if snapshot else lookup.as_prefix(text)
        if not prefix or not (older := past.find(catalog, prefix, modules=True)):
            raise
        return older.item, older.snapshot.name


def _of_run(request: HttpRequest, run: Batch, record: dict[str, Any]) -> dict[str, Any]:
    module, (placement,) = run.module, run.group.placements
    catalog, points = module.build.catalog, history_of(record["id"])
    mask = module.mask & placement.mask
    state = State.NO_RESULT
    if points:
        last = points[-1].result
        state = state_of(last.status, last.fingerprint, record["fingerprint"])
    return {
        "state": state,
        "suites": [catalog.find(Suite, name) for name in record["suites"]],
        "rules": list(matrix_of(catalog).index.matching.rules_in(mask)),
        "model_results": points and url("model_results", module.source.model.id),
        **history_context(request, points),
    }


def _source_parts(module: Module) -> list[Part]:
    return [(0, "model", module.source.model), (1, "import config", module.source.config)]


def _placement_parts(run: Batch) -> list[Part]:
    (placement,) = run.group.placements
    return [
        (0, "module ID", run.module.id),
        (1, "execution config", placement.execution),
        (2, "device", placement.device),
        (3, "input", placement.input),
        *((axis.position, axis.name, value) for axis, value in placement.axes),
    ]


def _step(title: str, result: str, parts: Iterable[Part]) -> dict[str, Any]:
    keyed = [
        (position, noun, None, part)
        if isinstance(part, str)
        else (position, noun, part, key_of(part))
        for position, noun, part in parts
    ]
    return {
        "title": title,
        "id": result,
        "parts": [(*rest, "" if key == TRANSPARENT_KEY else key) for *rest, key in keyed],
        "hashed": numbered((position, key) for position, _, _, key in keyed),
    }


def _stage(record: dict[str, Any], name: str) -> dict[str, Any] | None:
    commands = commands_in(record.get(name, ()))
    env = {key: _word(value) for key, value in record.get(f"{name}_env", {}).items()}
    start = env.pop("PWD", None)
    settings = [f"{key}={value}" for key, value in env.items()]
    lines = [" \\\n  ".join([*settings, *map(_word, command)]) for command in commands]
    if start and lines:
        lines.insert(0, f"cd {start}")
    files = record.get(f"{name}_files", {})
    if not (lines or files):
        return None
    return {"name": name, "script": "\n".join(lines), "files": files.items()}


def _word(argument: str) -> str:
    """For a shell, which is to fill in the machine's placeholders and to touch nothing else."""
    text, *rest = PLACEHOLDER.split(argument)
    word = _quoted(text)
    for escaped, name, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        word += f"'${{{name}}}'" if escaped else f'"${{{name}}}"'
        word += _quoted(text)
    return word or "''"


def _quoted(text: str) -> str:
    return shlex.quote(text) if text else ""
