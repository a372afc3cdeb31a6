from typing import Any

from django.core.management.base import CommandParser

from benchmarks.management.filtering import Once
from benchmarks.models import Snapshot
from benchmarks.snapshots.past import take
from benchmarks.snapshots.storage import describe
from benchmarks.snapshots.versions import catalog_from_files
from catalog import commands, store


class Command(commands.Command):
    help = "Freeze the matrix under a name, for good."

    def add_arguments(self, parser: CommandParser) -> None:
        action = parser.add_mutually_exclusive_group(required=True)
        action.add_argument("name", nargs="?", metavar="NAME")
        action.add_argument("--list", action="store_true", help="List the snapshots, newest first.")
        parser.add_argument("--note", default="", help="Why it is taken.")
        parser.add_argument(
            "--catalog", action=Once, metavar="FILE", help="Freeze this file's matrix."
        )
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        if options["list"]:
            self._list(list(Snapshot.objects.all()), options["json"])
            return
        other = None if options["catalog"] is None else catalog_from_files([options["catalog"]])
        snapshot = take(options["name"], store.Author.at_terminal().actor, options["note"], other)
        if options["json"]:
            self.write_json(describe(snapshot))
        else:
            self.tell(f"Froze {snapshot.runs:,} runs as {snapshot.name!r}.")

    def _list(self, snapshots: list[Snapshot], as_json: bool) -> None:
        if as_json:
            self.write_json([describe(snapshot) for snapshot in snapshots])
            return
        for item in snapshots:
            self.stdout.write(f"{item.time:%Y-%m-%d %H:%M}  {item.runs:>10,} runs  {item.name}")
