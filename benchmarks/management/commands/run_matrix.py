"""Exits with 1 if a run failed or timed out, and with 130 if it was interrupted."""

import argparse
import math
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

import msgspec
from django.conf import settings
from django.core.management.base import CommandParser

from benchmarks.exports.lines import records
from benchmarks.exports.requests import prepare
from benchmarks.filters import selected_matrix
from benchmarks.management.filtering import add_filter_arguments, filters_in
from benchmarks.markup import ID_DIGITS
from benchmarks.reports.result import Result
from benchmarks.runner import batch, display
from benchmarks.runner.journal import Journal
from benchmarks.runner.records import Run, read_runs
from benchmarks.runner.runner import Runner, Setup
from catalog import commands
from catalog.core.problems import BenchgridError


def minutes(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("expected a number of minutes above zero")
    return float(text)


class Command(commands.Command):
    help = "Runs a share of the matrix on this host."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", nargs="?", help="Runs from export_matrix, as JSON Lines; - is standard input.")
        add("-o", "--output", type=Path, metavar="FILE", help="Append results, and resume from it.")
        add("--dry-run", action="store_true", help="Print the commands, and run none.")
        add("--stage", choices=["compile", "run"], help="Only make the modules, or only run them.")
        add("--modules", type=Path, metavar="DIR", help="Where the two stages exchange modules.")
        add("--timeout", type=minutes, metavar="MINUTES", help="Replace the runs' own limits.")
        add("--work-dir", type=Path, metavar="DIR", help="Where downloads, modules and logs stay.")
        add(
            "--pass-env",
            action="append",
            default=[],
            metavar="NAME",
            help="Let commands see this variable, though it is named like a secret.",
        )
        self.add_json_argument(parser)
        add_filter_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        stage, modules = options["stage"], options["modules"]
        if modules and not stage:
            raise BenchgridError("--modules needs --stage compile or --stage run.")
        if stage == "run" and not modules:
            raise BenchgridError("--stage run needs --modules, the folder from --stage compile.")
        if str(options["output"]) in ("-", "/dev/stdout"):
            raise BenchgridError("--output needs a file. For standard output, use --json.")
        if options["dry_run"]:
            self._print_plan(batch.plan(self._runs(options), stage), options["json"])
        else:
            with _interruptible():
                distinct = {run.id: run for run in self._runs(options)}
                self._run(list(distinct.values()), options)

    def _runs(self, options: dict[str, Any]) -> Iterator[Run]:
        name, filters = options["file"], filters_in(options)
        if name is None:
            yield from (msgspec.convert(run, Run) for run in records(selected_matrix(filters)))
        elif filters:
            raise BenchgridError(
                "Give a file or filters, not both: export_matrix takes the filters."
            )
        elif name == "-":
            yield from read_runs(cast(BufferedReader, sys.stdin.buffer), "standard input")
        else:
            with Path(name).open("rb") as file:
                yield from read_runs(file, name)

    def _print_plan(self, steps: Iterator[batch.Step], as_json: bool) -> None:
        if as_json:
            self.write_json([step.document() for step in steps])
            return
        run = None
        for step in steps:
            if step.run is not run:
                run = step.run
                self.stdout.write(f"# {run.id[:ID_DIGITS]}  {run.name}")
            self.stdout.write(str(step))

    def _run(self, runs: list[Run], options: dict[str, Any]) -> None:
        if options["stage"] == "run" and runs and not options["modules"].is_dir():
            raise BenchgridError(f"--modules: there is no folder {options['modules']}.")
        journal = Journal(options["output"]) if options["output"] else None
        runner = Runner(_setup(options))
        states: Counter[str] = Counter()
        results: list[Result] = []
        with display.ProgressBar(len(runs)) as bar:
            if options["stage"] == "compile":
                outcomes = batch.compile_all(runner, runs, options["modules"], bar.announce)
            else:
                earlier = journal.earlier if journal else {}
                outcomes = batch.measure_all(runner, runs, earlier, bar.announce)
            for outcome in outcomes:
                states[outcome.state] += 1
                if journal and outcome.result and outcome.state != "kept":
                    journal.append(outcome.result)
                with bar.advancing():
                    if not options["json"]:
                        # As bytes: a log that the locale cannot spell must not end the batch.
                        self.write([f"{display.describe(outcome)}\n".encode()])
                        self.stdout.flush()
                    elif outcome.result:
                        results.append(outcome.result)
        if options["json"]:
            self.write_json(msgspec.to_builtins(results))
        summary = ", ".join(f"{count} {state}" for state, count in states.items())
        if states["failed"] or states["timeout"]:
            raise BenchgridError(f"Not every run succeeded: {summary}.")
        if runs or options["file"]:
            self.tell(f"Runs: {summary or 'none'}.")
        else:
            self.tell("\n".join(prepare("jsonl", filters_in(options), {}).notes))


def _setup(options: dict[str, Any]) -> Setup:
    files = [options["file"], options.get("catalog")]
    return Setup(
        work_folder=options["work_dir"] or settings.HOME / "work",
        search_folders=[*(Path(name).parent for name in files if name), Path()],
        precompiled=options["modules"] if options["stage"] == "run" else None,
        passed_variables=options["pass_env"],
        timeout_minutes=options["timeout"],
    )


@contextmanager
def _interruptible() -> Iterator[None]:
    """Takes a cancelled CI job or a closed terminal as Ctrl-C, so that no tool is left running."""
    numbers = [n for n in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) is signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
