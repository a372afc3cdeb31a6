import os
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from benchgrid.backups.writing import backup
from catalog import commands


class Command(commands.Command):
    help = "Write the whole database, as of one moment, to a file. Servers may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="Such as monday.jsonl.gz. `-` is standard output."
        )

    def handle(self, *, file: str, **_: Any) -> None:
        if file in ("-", "/dev/stdout"):
            self.write(backup())
            return
        usual = os.umask(0o077)  # It holds the hashes of passwords.
        try:
            with commands.replacing(Path(file)) as output:
                output.writelines(backup())
                if Path(output.name).is_file():  # On disk before it replaces the last backup.
                    output.flush()
                    os.fsync(output.fileno())
        finally:
            os.umask(usual)
        self.tell(f"Backed up to {file}.")
