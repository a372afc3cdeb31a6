from typing import Any

from django.core.management.base import CommandParser

from benchgrid import installation
from catalog import commands


class Command(commands.Command):
    help = "Create or upgrade the database. A new one gets the starter catalog. Safe to repeat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--empty", action="store_true", help="Leave out the starter catalog.")

    def handle(self, *, empty: bool, **_: Any) -> None:
        if installation.initialize(empty=empty):
            self.tell("Loaded the starter catalog.")
        self.tell("The database is ready.")
