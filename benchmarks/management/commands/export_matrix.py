from typing import Any

from django.core.management.base import CommandParser

from benchmarks.exports import FORMATS, export
from benchmarks.filters import add_filter_arguments, filters_in, selected_matrix
from catalog import commands


class Command(commands.Command):
    help = "Write the selected runs of the matrix."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=FORMATS, default="jsonl", type=str.lower)
        self.add_output_argument(parser)
        add_filter_arguments(parser)

    def handle(self, **options: Any) -> None:
        matrix = selected_matrix(filters_in(options))
        self.write(export(matrix, options["format"]), options["output"])
