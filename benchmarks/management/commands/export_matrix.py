import os
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from benchmarks.exports import FORMATS
from benchmarks.exports.options import add_option_arguments
from benchmarks.exports.requests import prepare
from benchmarks.management.filtering import add_filter_arguments, filters_in
from catalog import commands
from catalog.core.problems import BenchgridError


class Command(commands.Command):
    help = "Write the selected runs of the matrix, or the jobs of a CI service that make them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=FORMATS, type=str.lower, help="Default: jsonl.")
        self.add_output_argument(parser)
        parser.add_argument(
            "--github-output",
            action="store_true",
            help="Also append `matrix` and `count`, the number of jobs, to $GITHUB_OUTPUT.",
        )
        add_option_arguments(parser)
        add_filter_arguments(parser)

    def handle(self, **options: Any) -> None:
        format_name = options["format"] or ("github" if options["github_output"] else "jsonl")
        step_outputs = _step_outputs(format_name) if options["github_output"] else None
        export = prepare(format_name, filters_in(options), options)
        for note in export.notes:
            self.tell(note)
        chunks = list(export.chunks) if step_outputs else export.chunks
        self.write(chunks, options["output"])
        if step_outputs:
            with step_outputs.open("ab") as file:
                file.write(b"matrix=%bcount=%d\n" % (b"".join(chunks), export.jobs or 0))


def _step_outputs(format_name: str) -> Path:
    if format_name != "github":
        raise BenchgridError(f"--github-output is for github, and not for {format_name}.")
    if not (path := os.environ.get("GITHUB_OUTPUT")):
        raise BenchgridError("--github-output needs $GITHUB_OUTPUT, which GitHub sets in a step.")
    return Path(path)
