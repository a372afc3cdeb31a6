import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from benchgrid.backups.restoring import restore
from catalog import commands


class Command(commands.Command):
    help = "Fill the database from a backup: all of it or, if anything fails, none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="What `backup` wrote. `-` is standard input."
        )
        parser.add_argument(
            "--force", action="store_true", help="Replace the data that the database has."
        )
        self.add_json_argument(parser)

    def handle(self, *, file: str, force: bool, json: bool, **_: Any) -> None:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as content:
            header = restore(content, "Standard input" if file == "-" else file, force=force)
        if json:
            self.write_json({"time": header.time, "version": header.version})
        else:
            self.tell(f"Restored the database as it was at {header.time:%Y-%m-%d %H:%M:%S} UTC.")
