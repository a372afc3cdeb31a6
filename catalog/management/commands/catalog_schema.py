from typing import Any

from django.core.management.base import CommandParser

from catalog import commands
from catalog.files.schema import file_schema
from catalog.files.writing import dump


class Command(commands.Command):
    help = "Write the JSON Schema of catalog files, for an editor to check and complete them."

    def add_arguments(self, parser: CommandParser) -> None:
        self.add_output_argument(parser)

    def handle(self, **options: Any) -> None:
        self.write([dump(file_schema(), "json")], options["output"])
