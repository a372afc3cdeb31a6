from typing import Any

from django.core.management.base import CommandParser

from catalog import commands
from catalog.editing import notes
from catalog.files.source import Source
from catalog.files.tables import FLAT_KINDS
from catalog.importing import import_files
from catalog.store import Author


class Command(commands.Command):
    help = "Import catalog files, IREE execution exports or tables, as one transaction."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument(
            "--kind",
            default="",
            help="What a CSV or XLSX table holds, if the name of the file or sheet does not say: "
            f"{', '.join(FLAT_KINDS)}.",
        )
        parser.add_argument("--dry-run", action="store_true", help="Report, but write nothing.")
        parser.add_argument(
            "--prune", action="store_true", help="Retire what these files brought and now lack."
        )
        parser.add_argument(
            "--force", action="store_true", help="Overwrite edits that were made elsewhere."
        )
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        sources = [Source.at(path, kind=options["kind"]) for path in options["files"]]
        outcome = import_files(
            sources,
            Author.at_terminal(notes.imported(sources)),
            dry_run=options["dry_run"],
            prune=options["prune"],
            force=options["force"],
        )
        self.write_outcome(outcome, options["json"])
