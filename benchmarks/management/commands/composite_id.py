from typing import Any

from django.core.management.base import CommandParser

from benchmarks.matrix.ids import checked_composite_id
from catalog import commands


class Command(commands.Command):
    help = "Print the composite ID of the keys, exactly as given."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("keys", nargs="+", metavar="KEY")
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        composite_id = checked_composite_id(options["keys"])
        if options["json"]:
            self.write_json({"id": composite_id})
        else:
            self.stdout.write(composite_id)
