from typing import Any

from django.core.management.base import CommandParser

from catalog import commands, store
from catalog.files.writing import FORMATS, catalog_document, dump


class Command(commands.Command):
    help = "Write the whole catalog in a stable order, fit for git."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--format",
            choices=FORMATS,
            type=str.lower,
            help="Default: json for an output file that ends in .json, else yaml.",
        )
        self.add_output_argument(parser)

    def handle(self, **options: Any) -> None:
        implied = "json" if str(options["output"]).lower().endswith(".json") else "yaml"
        content = dump(catalog_document(store.current()), options["format"] or implied)
        self.write([content], options["output"])
