from typing import Any

from django.core.management.base import CommandParser

from benchgrid import installation
from catalog import commands


class Command(commands.Command):
    help = "Create or upgrade the database. A new one gets the starter catalog. Safe to repeat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--empty", action="store_true", help="Leave out the starter catalog.")
        self.add_json_argument(parser)

    def handle(self, *, empty: bool, json: bool, **_: Any) -> None:
        loaded = installation.initialize(empty=empty)
        if json:
            self.write_json({"starter_loaded": loaded})
            return
        if loaded:
            self.tell("Loaded the starter catalog.")
        self.tell("The database is ready.")
