"""A job: one machine's share of the runs, and what those runs have in common."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlencode

from benchmarks.exports.options import flag_of
from benchmarks.matrix import Batch
from benchmarks.matrix.expansion import by_module
from benchmarks.matrix.modules import Build, Module, Source
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.shards.lanes import Runner, compile_runner
from benchmarks.matrix.stages import options_of
from benchmarks.runner import DEFAULT_MINUTES

Arguments = list[tuple[str, str | None]]
"""Filters and options by name. A switch has no value."""


@dataclass(frozen=True)
class Job:
    name: str
    runner: Runner
    timeout_minutes: int
    runs: int
    arguments: Arguments
    shared: dict[str, Any]

    @property
    def args(self) -> list[str]:
        """With `=`, so that a value which starts with `-` is not read as an option."""
        return [
            flag_of(name) if value is None else f"{flag_of(name)}={value}"
            for name, value in self.arguments
        ]

    @property
    def query(self) -> str:
        """A server reads no file. One that has imported it has the same pin."""
        given = [(name, value) for name, value in self.arguments if name != "catalog"]
        return urlencode([(name, "true" if value is None else value) for name, value in given])

    def fields(self) -> dict[str, Any]:
        return {"runs": self.runs, "args": self.args, "query": self.query, **self.shared}


@dataclass(frozen=True)
class Service:
    title: str
    write: Callable[[list[Job], str], bytes]
    """From the jobs, and the shell command that is to get each one's args."""
    content_type: str
    suffix: str
    max_jobs: int
    max_bytes: int
    max_minutes: int
    default_runner: str
    """Where a job without a runner goes, in words."""
    jobs_are_a_quota: bool = False
    """Whether `max_jobs` depends on the plan, so that it binds only where there is a choice."""


class _Placed(NamedTuple):
    """What a job needs to know of a group, however many modules have it."""

    minutes: int
    samples: frozenset[Placement]
    """Enough of its placements to show each field in which they differ."""


_PLACEMENT_FIELDS: dict[str, Callable[[Placement], Any]] = {
    "execution_config": lambda item: item.execution and item.execution.name,
    "device": lambda item: item.device.name,
    "device_options": lambda item: item.device.options,
    "input": lambda item: item.input and item.input.name,
    "axes": lambda item: {axis.name: value.name for axis, value in item.axes} or None,
    "options": lambda item: options_of(item.execution, *(value for _, value in item.axes)),
}
_SOURCE_FIELDS: dict[str, Callable[[Source], Any]] = {
    "model": lambda item: item.model.name,
    "import_config": lambda item: item.config and item.config.name,
    "options": lambda item: options_of(item.config),
}
_BUILD_FIELDS: dict[str, Callable[[Build], Any]] = {
    "compile_config": lambda item: item.config and item.config.name,
    "toolchain": lambda item: item.toolchain.name or None,
    "backend": lambda item: item.backend and item.catalog.full_name(item.backend),
    "options": lambda item: options_of(item.config),
}


class Contents:
    """Some runs, summed up in one pass over their modules."""

    def __init__(self, batches: Iterable[Batch], *, compiling: bool) -> None:
        self.compiling = compiling
        self.runs = self.modules = self.minutes = 0
        self.sources: set[Source] = set()
        self.builds: set[Build] = set()
        self.samples: set[Placement] = set()
        for module, own in by_module(batches):
            self.modules += 1
            self.sources.add(module.source)
            for batch in own:
                self.builds.add((module if compiling else batch.module).build)
                self.last, placed = batch, _placed(batch.group)
                self.runs += len(batch.group)
                self.minutes += placed.minutes
                self.samples |= placed.samples

    @property
    def run_id(self) -> str | None:
        """That of the only run, if the job is to make just one."""
        return self.last.ids()[0] if self.runs == 1 and not self.compiling else None

    def job(self, arguments: Arguments) -> Job:
        module, group = self.last
        shared = self._shared(module)
        if self.compiling:
            runner, minutes = compile_runner(module.build), self.modules * DEFAULT_MINUTES
        else:
            runner, minutes = group.placements[0].schedule(group.effects[0])["runner"], self.minutes
        return Job(self._name(module, shared), runner, minutes, self.runs, arguments, shared)

    def _shared(self, module: Module) -> dict[str, Any]:
        parts = [_common(_SOURCE_FIELDS, self.sources), _common(_BUILD_FIELDS, self.builds)]
        parts += [] if self.compiling else [_common(_PLACEMENT_FIELDS, self.samples)]
        options = [part.pop("options", None) for part in parts]
        shared: dict[str, Any] = {"id": self.run_id}
        shared["module_id"] = module.id if self.modules == 1 else None
        for part in parts:
            shared |= part
        if None not in options:
            shared["options"] = {name: item for part in options for name, item in part.items()}
        if self.compiling:
            shared |= {"modules": self.modules} | (module.record() if self.modules == 1 else {})
        return {name: value for name, value in shared.items() if value is not None}

    def _name(self, module: Module, shared: dict[str, Any]) -> str:
        if self.run_id:
            return self.last.names()[0]
        if self.compiling and self.modules == 1:
            return module.name
        subject = module.name if self.modules == 1 else shared.get("model")
        amount = f"{self.modules:,} modules" if self.compiling else f"{self.runs:,} runs"
        device = shared.get("device")
        name = f"{amount} of {subject}" if subject else amount
        return f"{name} @ {device}" if device else name


def _placed(group: Group) -> _Placed:
    if (placed := group.cache.get(_Placed)) is None:
        schedules = map(Placement.schedule, group.placements, group.effects)
        minutes = sum(item["timeout_minutes"] or DEFAULT_MINUTES for item in schedules)
        first = group.placements[0]
        samples = {first}
        for read in _PLACEMENT_FIELDS.values():
            value = read(first)
            samples.add(next((item for item in group.placements if read(item) != value), first))
        placed = group.cache[_Placed] = _Placed(minutes, frozenset(samples))
    return placed


def _common(fields: dict[str, Callable[[Any], Any]], items: set[Any]) -> dict[str, Any]:
    """The fields that have one value for all the items."""
    one = next(iter(items))
    values = {name: read(one) for name, read in fields.items()}
    return {
        # Equal maps may differ in order, and `one` is any item.
        name: dict(sorted(value.items())) if isinstance(value, dict) else value
        for name, value in values.items()
        if all(fields[name](item) == value for item in items)
    }
