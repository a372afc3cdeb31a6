"""What people see of a batch: a progress bar, and a line for each run."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from benchmarks.markup import ID_DIGITS
from benchmarks.runner.batch import Outcome
from benchmarks.runner.records import Run

LOG_LINES = 8


def describe(outcome: Outcome) -> str:
    """One line; for a failure, also its cause and the last lines of its log."""
    heading = f"{outcome.state:<8} {outcome.run.id[:ID_DIGITS]}  {outcome.run.name}"
    if (result := outcome.result) is None:
        return heading
    if result.status == "ok":
        figures = (f"{name} {metric}" for name, metric in result.metrics.items())
        return f"{heading}: {', '.join(figures)}"
    log = (f"| {line}" for line in result.log.splitlines()[-LOG_LINES:])
    return "\n    ".join([heading, result.error, *log])


class ProgressBar:
    """Drawn on standard error if that is a terminal, and seldom, so as to disturb no timing."""

    def __init__(self, total: int) -> None:
        from rich import progress
        from rich.console import Console
        from rich.table import Column

        name = Column(no_wrap=True, overflow="ellipsis", ratio=1)
        self._bar = progress.Progress(
            progress.BarColumn(20),
            progress.MofNCompleteColumn(),
            progress.TimeElapsedColumn(),
            progress.TextColumn("{task.description}", markup=False, table_column=name),
            console=Console(stderr=True, quiet=not sys.stderr.isatty()),
            disable=not sys.stderr.isatty(),
            redirect_stdout=False,
            refresh_per_second=1,
            transient=True,
            expand=True,
        )
        self._task = self._bar.add_task("", total=total)

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._bar.stop()

    def announce(self, run: Run) -> None:
        self._bar.update(self._task, description=run.name, refresh=True)

    @contextmanager
    def advancing(self) -> Iterator[None]:
        """Counts one run as done, and takes the bar away while its outcome is printed."""
        self._bar.stop()
        yield
        self._bar.advance(self._task)
        self._bar.start()
