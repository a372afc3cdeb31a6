from typing import Any

from django.core.management.base import CommandParser

from benchmarks.results.durations import NOTE, TABLE_NAME, update_durations
from catalog import commands, store


class Command(commands.Command):
    help = (
        f"Fit the duration table {TABLE_NAME!r}, which balances shards, to the latest results. "
        "Run it between CI runs: it moves runs from one shard to another."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="Report, but change nothing.")
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        outcome = update_durations(store.Author.at_terminal(NOTE), dry_run=options["dry_run"])
        self.write_outcome(outcome, options["json"])
