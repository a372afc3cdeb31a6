"""A run's page, and a module's: what the ID is made of, the commands, and the results."""

import shlex
from typing import Any, NamedTuple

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


class Part(NamedTuple):
    """What stands at one position of an ID: an entry, an earlier ID, or nothing."""

    position: int
    noun: str
    entry: KeyedEntry | None = None
    earlier_id: str = ""

    @property
    def key(self) -> str:
        return self.earlier_id or key_of(self.entry)

    @property
    def left_out(self) -> bool:
        return self.key == TRANSPARENT_KEY


class Step(NamedTuple):
    title: str
    id: str
    parts: list[Part]

    @property
    def hashed(self) -> str:
        return numbered((part.position, part.key) for part in self.parts)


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
    steps = _module_steps(module)
    source = module.source
    own = {"model": source.model, "import_config": source.config, "compile_config": config}
    siblings = {name: catalog.reference(entry) for name, entry in own.items() if entry}
    if isinstance(found, Batch):
        (record,) = records([found])
        steps.append(_run_step(found, record["id"]))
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


def _module_steps(module: Module) -> list[Step]:
    source = module.source
    imported = [Part(0, "model", source.model), Part(1, "import config", source.config)]
    compiled = [
        Part(0, "imported model ID", earlier_id=source.id),
        Part(1, "compile config", module.build.config),
    ]
    return [Step("Imported model ID", source.id, imported), Step("Module ID", module.id, compiled)]


def _run_step(run: Batch, run_id: str) -> Step:
    (placement,) = run.group.placements
    parts = [
        Part(0, "module ID", earlier_id=run.module.id),
        Part(1, "execution config", placement.execution),
        Part(2, "device", placement.device),
        Part(3, "input", placement.input),
        *(Part(axis.position, axis.name, value) for axis, value in placement.axes),
    ]
    return Step("Run ID", run_id, parts)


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
