from typing import Any

from django.core.management.base import CommandParser

from benchmarks.exports import FORMATS
from benchmarks.exports.options import add_option_arguments
from benchmarks.exports.requests import prepare
from benchmarks.filters import add_filter_arguments, filters_in
from catalog import commands


class Command(commands.Command):
    help = "Write the selected runs of the matrix."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=FORMATS, default="jsonl", type=str.lower)
        self.add_output_argument(parser)
        add_option_arguments(parser)
        add_filter_arguments(parser)

    def handle(self, **options: Any) -> None:
        export = prepare(options["format"], filters_in(options), options)
        for note in export.notes:
            self.tell(note)
        self.write(export.chunks, options["output"])
