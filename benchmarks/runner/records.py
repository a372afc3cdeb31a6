"""A run as `export_matrix` writes it: all that the runner knows of the catalog."""

import re
from collections.abc import Iterator
from io import BufferedReader
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct, field

from benchmarks.reports.decoding import decode_lines, utf8_lines
from catalog.core.entries import Report

# IDs name folders, so nothing but a digest may pass for one.
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Arguments = list[str]
Commands = list[str | Arguments]
"""One argument list, or a list of them."""

PLACEHOLDER = re.compile(r"(\$?)\$\{([A-Z_][A-Z0-9_]*)\}")
"""One that the runner fills. The groups are a first `$` that escapes it, if any, and its name."""


class Stage(NamedTuple):
    name: str
    commands: list[Arguments]
    env: dict[str, str]
    files: dict[str, str]

    def texts(self) -> Iterator[str]:
        """Everything that may hold a placeholder."""
        for command in self.commands:
            yield from command
        yield from self.env.values()
        yield from self.files.values()


class Run(Struct, kw_only=True):
    id: Digest
    name: str
    module_id: Digest
    fingerprint: str
    module_fingerprint: str
    toolchain: str | None = None
    backend: str | None = None
    compile_config: str | None = None
    device: str = ""
    timeout_minutes: Annotated[float, Meta(gt=0)] | None = None
    source: str = ""
    checksum: str = ""
    fetch: bool = True
    input_source: str = ""
    input_checksum: str = ""
    pinned_cores: list[Annotated[int, Meta(ge=0)]] = []
    version_command: Arguments = []
    report: Report | None = None
    import_: Commands = field(name="import", default_factory=list)
    import_env: dict[str, str] = {}
    import_files: dict[str, str] = {}
    compile: Commands = []
    compile_env: dict[str, str] = {}
    compile_files: dict[str, str] = {}
    run: Commands = []
    run_env: dict[str, str] = {}
    run_files: dict[str, str] = {}

    def __post_init__(self) -> None:
        for commands in (self.import_, self.compile, self.run):
            _listed(commands)

    @property
    def makes_module(self) -> bool:
        """If not, the module is the model as it is, which other toolchains' runs may share."""
        return any(stage.commands for stage in self.module_stages)

    @property
    def module_stages(self) -> tuple[Stage, Stage]:
        return (
            Stage("import", _listed(self.import_), self.import_env, self.import_files),
            Stage("compile", _listed(self.compile), self.compile_env, self.compile_files),
        )

    @property
    def run_stage(self) -> Stage:
        return Stage("run", _listed(self.run), self.run_env, self.run_files)


def _listed(commands: list[Any]) -> list[Arguments]:
    if all(isinstance(command, list) and command for command in commands):
        return commands
    if all(isinstance(argument, str) for argument in commands):
        return [commands]
    raise ValueError("a stage is one argument list, or a list of them")


_DECODER = msgspec.json.Decoder(Run, strict=False)


def read_runs(file: BufferedReader, place: str) -> Iterator[Run]:
    return decode_lines(utf8_lines(file, place), _DECODER, place, "a run in export_matrix's jsonl")
