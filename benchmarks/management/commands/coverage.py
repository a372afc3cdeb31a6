from typing import Any

from django.core.management.base import CommandParser

from benchmarks.coverage import coverage
from benchmarks.coverage.text import coverage_lines
from benchmarks.management.filtering import add_filter_arguments, catalog_in, filters_in
from catalog import commands


class Command(commands.Command):
    help = "Give the share of each model's nodes that a backend supports, and the ops it lacks."

    def add_arguments(self, parser: CommandParser) -> None:
        add_filter_arguments(parser)
        parser.add_argument(
            "--op-version",
            default="",
            metavar="VERSION",
            help="Use this version of the op table, not the one in force.",
        )
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        report = coverage(catalog_in(options), filters_in(options), options["op_version"])
        if options["json"]:
            self.write_json(report)
        elif report["results"]:
            self.stdout.write("\n".join(coverage_lines(report)))
        else:
            self.tell("No model and compile config fit these filters.")
