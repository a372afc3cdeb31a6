"""Where a toolchain's programs are found, and what its commands may see of this machine."""

import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from benchmarks.runner.failures import RunError
from benchmarks.runner.folders import safe_name
from benchmarks.runner.processes import execute
from benchmarks.runner.records import PLACEHOLDER, Stage

TOOLS_DIR = Path(__file__).parent / "tools"
LOG_BYTES = 4000
ASK_SECONDS = 120

RUNNER_PATHS = {
    "MODEL_PATH": "the model has no source",
    "IMPORTED_PATH": "the model has no source",
    "INPUT_PATH": "only the run stage has it, and only if the input has a source",
    "MODULE_DIR": "only stages have it",
    "RUN_DIR": "only the run stage has it",
    "REPORT_PATH": "only the run stage has it, and only if the toolchain declares a report",
}
"""The placeholders that differ from run to run, each with the reason why it may be unset."""

_SECRET = re.compile(
    r"(^|_)(TOKEN|SECRET|CREDENTIALS?|(API|ACCESS|PRIVATE)_?KEY|DATABASE_URL|JWT)($|_)"
    r"|PASSW(OR)?D",
    re.IGNORECASE,
)


def toolchains_folder() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    folder = os.environ.get("BENCHGRID_TOOLCHAINS") or cache / "benchgrid/toolchains"
    return Path(folder).expanduser().absolute()


def placeholders(texts: Iterable[str]) -> set[str]:
    return {name for text in texts for escape, name in PLACEHOLDER.findall(text) if not escape}


class Environment:
    """One toolchain's view of this machine.

    Commands come from the catalog and their output goes back to the server, so variables named
    like secrets are withheld from them, unless the machine's owner lists them in `passed`.
    """

    def __init__(self, toolchain: str, passed: Sequence[str] = ()) -> None:
        self.toolchain = toolchain
        self.home = toolchains_folder() / safe_name(toolchain)
        secrets = {name: value for name, value in os.environ.items() if _SECRET.search(name)}
        self._withheld = secrets.keys() - set(passed)
        # Masking a value as short as `1` would only garble the log.
        hidden = {*secrets.values(), *(os.environ.get(name, "") for name in passed)}
        self._masked = sorted((text for text in hidden if len(text) >= 8), key=len, reverse=True)
        self._fixed = {"TOOLS_DIR": str(TOOLS_DIR), "START_DIR": str(Path.cwd())}
        self.variables = {
            name: value for name, value in os.environ.items() if name not in self._withheld
        }
        folders = (self.home / "bin", *map(Path, os.get_exec_path()), Path(sys.executable).parent)
        self.variables["PATH"] = os.pathsep.join(str(folder.absolute()) for folder in folders)

    def value(self, name: str, paths: Mapping[str, object]) -> str:
        """What `${name}` stands for. An unset one fails the run: empty text would measure amiss."""
        if name in paths:
            return str(paths[name])
        if name in RUNNER_PATHS:
            raise RunError(f"${{{name}}} is not set: {RUNNER_PATHS[name]}")
        if name in self._withheld:
            raise RunError(f"${{{name}}} is named like a secret. Allow it with --pass-env {name}")
        if (value := self._fixed.get(name, self.variables.get(name))) is None:
            raise RunError(f"${{{name}}} is not set in this machine's environment")
        return value

    def fill(self, text: str, paths: Mapping[str, object]) -> str:
        return PLACEHOLDER.sub(
            lambda found: found[0][1:] if found[1] else self.value(found[2], paths), text
        )

    def find(self, program: str, path: str | None = None) -> Path | None:
        """The program on the PATH; one with a slash, from where the runner was started."""
        found = shutil.which(program, path=path or self.variables["PATH"])
        return Path(found).absolute() if found else None

    def programs(self, stages: Iterable[Stage]) -> Iterator[Path]:
        """The program that each command starts, and the scripts that it names."""
        commands = (command for stage in stages for command in stage.commands)
        for index, argument in (pair for command in commands for pair in enumerate(command)):
            with suppress(RunError):  # What is in the module's own folder is not there yet.
                if index == 0 and (program := self.find(self.fill(argument, {}))):
                    yield program
                elif argument.startswith(("${TOOLS_DIR}/", "${START_DIR}/")):
                    yield from filter(Path.is_file, [Path(self.fill(argument, {}))])

    def missing(self, program: str) -> RunError:
        if "/" in program:
            fault = "is not executable" if Path(program).exists() else "does not exist"
            return RunError(f"{Path(program).absolute()} {fault}")
        return RunError(f"{program} is not installed, in {self.home / 'bin'} or on the PATH")

    def ask(self, command: Sequence[str]) -> str:
        """The output of a short command, such as the one that prints the tool's version."""
        program, *arguments = (self.fill(argument, {}) for argument in command)
        if not (found := self.find(program)):
            raise self.missing(program)
        with (
            tempfile.TemporaryDirectory() as folder,
            tempfile.TemporaryFile() as stdout,
            tempfile.TemporaryFile() as stderr,
        ):
            try:
                execute(
                    [str(found), *arguments],
                    folder=Path(folder),
                    env=self.variables,
                    stdout=stdout,
                    stderr=stderr,
                    deadline=time.monotonic() + ASK_SECONDS,
                )
            except RunError as error:
                log = self.tail(stderr)
                last_line = "".join(log.strip().splitlines()[-1:])
                raise RunError(f"{error}: {last_line}".removesuffix(": "), log=log) from error
            stdout.seek(0)
            return (os.fsdecode(stdout.read(LOG_BYTES)) or self.tail(stderr)).strip()

    def version(self, command: Sequence[str]) -> str:
        return " ".join(self.mask(self.ask(command)).split())

    def tail(self, log: IO[bytes]) -> str:
        """The end of a log, fit to be stored and shown."""
        # More is read than is kept, so that the cut does not leave half a secret unmasked.
        margin = max((len(os.fsencode(secret)) for secret in self._masked), default=0)
        log.seek(max(0, log.seek(0, os.SEEK_END) - LOG_BYTES - margin))
        data = log.read(LOG_BYTES + margin)
        for secret in map(os.fsencode, self._masked):
            data = data.replace(secret, b"*" * len(secret))
        return data[-LOG_BYTES:].decode(errors="replace").replace("\0", "")

    def mask(self, text: str) -> str:
        for secret in self._masked:
            text = text.replace(secret, "***")
        return text.replace("\0", "").encode(errors="replace").decode()
