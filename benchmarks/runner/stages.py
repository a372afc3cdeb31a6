"""Performs stages in one folder: writes their files, then runs their commands in turn.

A stage whose environment sets `PWD` starts its commands there.
"""

import shlex
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from benchmarks.runner.environments import Environment
from benchmarks.runner.failures import RunError
from benchmarks.runner.folders import inside
from benchmarks.runner.processes import execute
from benchmarks.runner.records import Stage

LOG_NAME = "benchgrid.log"


@dataclass(frozen=True)
class Workplace:
    environment: Environment
    folder: Path
    paths: Mapping[str, object]
    """The values of the runner's own placeholders."""
    cores: Sequence[int] = ()

    def perform(self, stages: Sequence[Stage], minutes: float) -> tuple[float, str]:
        """The commands' wall time in seconds, and the end of their log."""
        deadline = time.monotonic() + minutes * 60
        seconds = 0.0
        with (self.folder / LOG_NAME).open("a+b", buffering=0) as log:
            for stage in stages:
                try:
                    seconds += self._perform(stage, log, deadline)
                except RunError as error:
                    limit = f" ({minutes:g} min)" if error.status == "timeout" else ""
                    message = f"{stage.name}: {error}{limit}"
                    raise RunError(message, error.status, self.environment.tail(log)) from error
            return seconds, self.environment.tail(log)

    def _perform(self, stage: Stage, log: IO[bytes], deadline: float) -> float:
        commands = [[self._fill(argument) for argument in command] for command in stage.commands]
        env = self.environment.variables | {
            name: self._fill(value) for name, value in stage.env.items()
        }
        start = self.folder / (env["PWD"] if "PWD" in stage.env else "")
        env["PWD"] = str(start)
        for name, content in stage.files.items():
            path = inside(self.folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(self._fill(content), "utf-8", "surrogateescape")
        if not start.is_dir():
            raise RunError(f"PWD: there is no folder {start}")
        seconds = 0.0
        for program, *arguments in commands:
            line = self.environment.mask(shlex.join([program, *arguments]))
            log.write(f"$ {line}\n".encode())
            seconds += execute(
                [self._find(program, env["PATH"], start), *arguments],
                folder=start,
                env=env,
                stdout=log,
                stderr=log,
                deadline=deadline,
                cores=self.cores,
            )
        return seconds

    def _fill(self, text: str) -> str:
        return self.environment.fill(text, self.paths)

    def _find(self, program: str, path: str, start: Path) -> str:
        if "/" in program and (start / program).exists():
            return program
        if found := self.environment.find(program, path):
            return str(found)
        raise self.environment.missing(program)
