from typing import Any

from django.core.management.base import CommandParser

from benchmarks.diffs.report import diff
from benchmarks.diffs.sides import DIFF_FILTERS
from benchmarks.filters import catalog_name
from benchmarks.management.filtering import add_filter_arguments, filters_in
from benchmarks.management.reporting import add_format_arguments
from benchmarks.snapshots.versions import file_or_name
from catalog import commands
from catalog.core.problems import BenchgridError

DIFFERS = 3


class Command(commands.Command):
    help = "List the runs that were added, removed and changed, by the edit that caused it."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("old", metavar="OLD", help="A snapshot, a catalog file, or `live`.")
        add("new", metavar="NEW", nargs="?", help="The same. Default: `live`.")
        add_format_arguments(parser)
        add("--exit-code", action="store_true", help=f"Exit with {DIFFERS} if any run differs.")
        self.add_output_argument(parser)
        add_filter_arguments(parser, DIFF_FILTERS)

    def handle(self, **options: Any) -> None:
        filters = filters_in(options)
        if options["new"] is None:
            new = catalog_name(filters)
        elif "catalog" in filters or "snapshot" in filters:
            raise BenchgridError("--catalog and --snapshot stand for NEW: give only one of them.")
        else:
            new = file_or_name(options["new"])
        found = diff(file_or_name(options["old"]), new, filters)
        self.write(found.written(options["format"]), options["output"])
        if options["exit_code"] and found.summary["causes"]:
            raise commands.Error("The matrices differ.", returncode=DIFFERS)
