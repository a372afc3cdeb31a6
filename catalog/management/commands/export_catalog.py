from pathlib import PurePath
from typing import Any

from django.core.management.base import CommandParser

from catalog import commands, store
from catalog.core.problems import BenchgridError
from catalog.files.exporting import MEDIA_TYPES, exported
from catalog.files.source import Source
from catalog.files.tables import FLAT_KINDS, kind_in_title
from catalog.importing import read_files


class Command(commands.Command):
    help = "Write the whole catalog in a stable order, fit for git, or one kind as a table."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--format",
            choices=MEDIA_TYPES,
            type=str.lower,
            help="Default: the output file's suffix; else csv with --kind, and yaml without.",
        )
        parser.add_argument(
            "--kind", default="", help=f"For csv and xlsx: one of {', '.join(FLAT_KINDS)}."
        )
        parser.add_argument("--catalog", metavar="FILE", help="Read this file, with no database.")
        self.add_output_argument(parser)

    def handle(self, **options: Any) -> None:
        output, kind = PurePath(options["output"] or ""), options["kind"]
        suffix = output.suffix.lower().removeprefix(".")
        file_format = options["format"] or (suffix if suffix in MEDIA_TYPES else "")
        if not kind and file_format in ("csv", "xlsx") and (named := kind_in_title(output.stem)):
            kind = named.section
        if file_format == "xlsx" and not options["output"] and self.stdout.isatty():
            raise BenchgridError("A workbook is not for a terminal. Give --output FILE.")
        path = options["catalog"]
        catalog = store.current() if path is None else read_files([Source.at(path)])
        self.write([exported(catalog, file_format, kind).content], options["output"])
