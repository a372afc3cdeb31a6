"""Works through many runs. One that fails does not stop the rest."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from benchmarks.reports.result import Result
from benchmarks.runner.records import Run
from benchmarks.runner.runner import Runner


class Outcome(NamedTuple):
    run: Run
    state: Literal["ok", "failed", "timeout", "kept", "compiled"]
    result: Result | None = None


Announce = Callable[[Run], None]
"""Told of each run as work on it starts."""


def measure_all(
    runner: Runner, runs: Sequence[Run], earlier: Mapping[str, Result], announce: Announce
) -> Iterator[Outcome]:
    for run in runs:
        announce(run)
        if run.id in earlier and runner.still_holds(earlier[run.id], run):
            yield Outcome(run, "kept", earlier[run.id])
        else:
            result = runner.measure(run)
            yield Outcome(run, result.status, result)


def compile_all(
    runner: Runner, runs: Sequence[Run], export_to: Path | None, announce: Announce
) -> Iterator[Outcome]:
    """Makes each module that the runs need, and no other. Its failure is that of all its runs."""
    runs_of_module = defaultdict(list)
    for run in runs:
        runs_of_module[run.module_id].append(run)
    for sharing in runs_of_module.values():
        announce(sharing[0])
        failure = runner.compile(sharing[0], export_to)
        for run in sharing:
            if failure:
                result = replace(failure, id=run.id, fingerprint=run.fingerprint, name=run.name)
                yield Outcome(run, result.status, result)
            else:
                yield Outcome(run, "compiled")


class Step(NamedTuple):
    """One command of a plan."""

    run: Run
    stage: str
    command: list[str]
    env: dict[str, str]

    def document(self) -> dict[str, object]:
        run = {"id": self.run.id, "name": self.run.name}
        return {**run, "stage": self.stage, "command": self.command, "env": self.env}

    def __str__(self) -> str:
        settings = (f"{name}={shlex.quote(value)}" for name, value in self.env.items())
        return " ".join([*settings, shlex.join(self.command)])


def plan(runs: Iterable[Run], only: str | None) -> Iterator[Step]:
    """The commands in the order that they would run, with each module's given once."""
    planned_modules = set()
    for run in runs:
        stages = [] if only == "compile" else [run.run_stage]
        if only != "run" and run.module_id not in planned_modules:
            planned_modules.add(run.module_id)
            stages[:0] = run.module_stages
        for stage in stages:
            yield from (Step(run, stage.name, command, stage.env) for command in stage.commands)
