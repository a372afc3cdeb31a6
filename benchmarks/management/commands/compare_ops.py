from typing import Any

from django.core.management.base import CommandParser

from benchmarks.coverage import compare_tables
from benchmarks.coverage.text import comparison_lines
from benchmarks.management.filtering import add_catalog_arguments, catalog_in
from catalog import commands


class Command(commands.Command):
    help = (
        "Compare two versions of a backend's op table: the ops, and the models that gain or lose."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("backend", metavar="BACKEND")
        parser.add_argument("old", metavar="OLD")
        parser.add_argument(
            "new", nargs="?", default="", metavar="NEW", help="Default: the version in force."
        )
        self.add_json_argument(parser)
        add_catalog_arguments(parser)

    def handle(self, **options: Any) -> None:
        report = compare_tables(
            catalog_in(options), options["backend"], options["old"], options["new"]
        )
        if options["json"]:
            self.write_json(report)
        else:
            self.stdout.write("\n".join(comparison_lines(report)))
