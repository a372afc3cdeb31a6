"""Which of the catalog's toolchains and backends really work on this host."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from benchmarks.runner.environments import Environment
from benchmarks.runner.failures import RunError
from catalog.core.entries import Backend, Toolchain


class FoundToolchain(Struct):
    name: str
    installed: bool = False
    version: str = ""
    problem: str = ""
    backends: list[str] = []
    missing_backends: dict[str, str] = {}
    """Why each of the other backends is not usable."""


def probe_toolchain(
    toolchain: Toolchain, backends: Iterable[Backend], cpu_kind: str | None
) -> FoundToolchain:
    """`cpu_kind` is the ID of the device kind that every host is sure to have."""
    found = FoundToolchain(toolchain.name)
    environment = Environment(toolchain.name)
    try:
        if toolchain.version_command:
            found.version = environment.version(toolchain.version_command)
        else:
            _find_programs(toolchain.run_stage.commands, environment)
    except RunError as error:
        found.problem = str(error)
        return found

    found.installed = True
    for backend in backends:
        try:
            if backend.probe_command:
                environment.ask(backend.probe_command)
            elif backend.device_kinds and cpu_kind not in backend.device_kinds:
                raise RunError("it needs more than a CPU, and has no probe_command")
        except RunError as error:
            found.missing_backends[backend.name] = str(error)
        else:
            found.backends.append(backend.name)
    return found


def _find_programs(commands: Sequence[Sequence[str]], environment: Environment) -> None:
    programs = [command[0] for command in commands if "${" not in command[0]]
    if not programs:
        raise RunError("it has no version_command to tell by")
    for program in programs:
        if not environment.find(program):
            raise environment.missing(program)
