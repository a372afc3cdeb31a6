from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from catalog import commands
from catalog.files.source import Source
from catalog.keying import add_keys


class Command(commands.Command):
    help = (
        "Write the keys that catalog files lack into them, and into the files that they include. "
        "An entry that the database got from the file keeps the key that it has there."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="Report, but write nothing.")
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        keying = add_keys([Source.at(path) for path in options["files"]])
        if not options["dry_run"]:
            for name, content in keying.contents.items():
                self.write([content], Path(name))
        if options["json"]:
            report = {"keys": keying.keys, "notes": keying.notes}
            self.write_json({"written": not options["dry_run"], **report})
            return
        for item in keying.keys:
            source = " (from the database)" if item["reused"] else ""
            self.stdout.write("{file}: {kind} {name!r}: {key}".format(**item) + source)
        for note in keying.notes:
            self.tell(note)
        verb = "to write" if options["dry_run"] else "written"
        self.tell(f"Keys {verb}: {len(keying.keys):,}.")
