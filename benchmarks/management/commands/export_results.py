from typing import Any, get_args

from django.core.management.base import CommandParser

from benchmarks.management.filtering import add_filter_arguments, filters_in
from benchmarks.reports.result import Status
from benchmarks.results.exporting import FORMATS
from benchmarks.results.selecting import HELP, selected_results
from catalog import commands


class Command(commands.Command):
    help = "Write the stored results, in the order that they arrived."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--format", choices=FORMATS, default="jsonl", type=str.lower)
        add("--commit", action="append", help=HELP["commit"])
        add("--status", action="append", choices=get_args(Status), help=HELP["status"])
        self.add_output_argument(parser)
        add_filter_arguments(parser)

    def handle(self, **options: Any) -> None:
        commits, statuses = options["commit"] or (), options["status"] or ()
        results = selected_results(filters_in(options), commits, statuses)
        self.write(FORMATS[options["format"]].write(results), options["output"])
