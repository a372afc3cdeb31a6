from typing import Any

from django.core.management.base import CommandParser

from benchmarks.management.filtering import add_filter_arguments, filters_in
from benchmarks.management.reporting import add_format_arguments
from benchmarks.results.comparing import HELP, compare
from benchmarks.results.wording import counted, written
from catalog import commands

FAILED = 3


class Command(commands.Command):
    help = (
        "List regressions, improvements, new failures and runs that were not reported. "
        f"Exits with {FAILED} if a run has a verdict of --fail-on, and with 1 if nothing can be "
        "compared."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("base", metavar="BASE", help=HELP["base"])
        add("head", metavar="HEAD", help=HELP["head"])
        add("--threshold", metavar="PERCENT", help=HELP["threshold"])
        add("--fail-on", metavar="VERDICTS", help=HELP["fail_on"])
        add_format_arguments(parser)
        self.add_output_argument(parser)
        add_filter_arguments(parser)

    def handle(self, **options: Any) -> None:
        comparison = compare(filters=filters_in(options), **{name: options[name] for name in HELP})
        self.write(written(comparison, options["format"]), options["output"])
        if comparison.failures:
            message = f"The comparison failed: {counted(comparison, comparison.failures)}."
            raise commands.Error(message, returncode=FAILED)
