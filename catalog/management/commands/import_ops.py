from typing import Any

from django.core.management.base import CommandParser

from catalog import commands
from catalog.editing import notes
from catalog.files.source import Source
from catalog.ops.installed import installed_table
from catalog.ops.saving import import_table
from catalog.store import Author


class Command(commands.Command):
    help = "Load one version of a backend's op table, from a file or an installed ExecuTorch."

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group()
        source.add_argument(
            "file",
            nargs="?",
            metavar="FILE",
            help="JSON, YAML, CSV or XLSX. Without one, ExecuTorch's Vulkan table is read.",
        )
        source.add_argument(
            "--python", metavar="PATH", help="The Python that has ExecuTorch. Default: this one."
        )
        parser.add_argument("--backend", default="", help="Default: the one that the rows name.")
        parser.add_argument(
            "--op-version",
            default="",
            metavar="VERSION",
            help="Default: the one that the rows name, or ExecuTorch's release.",
        )
        parser.add_argument("--use", action="store_true", help="Put this version in force.")
        parser.add_argument("--dry-run", action="store_true", help="Report, but write nothing.")
        parser.add_argument(
            "--force", action="store_true", help="Overwrite edits that were made elsewhere."
        )
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        file = options["file"]
        source = installed_table(options["python"]) if file is None else Source.at(file)
        outcome = import_table(
            source,
            Author.at_terminal(notes.imported([source])),
            backend=options["backend"],
            version=options["op_version"],
            use=options["use"],
            dry_run=options["dry_run"],
            force=options["force"],
        )
        self.write_outcome(outcome, options["json"])
