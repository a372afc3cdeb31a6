import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.core.management.base import CommandParser

from benchmarks.results.importing import HELP, import_results
from catalog import commands, store


class Command(commands.Command):
    help = "Record results for a commit: all of them or, if any is wrong, none."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "files",
            metavar="FILE",
            nargs="+",
            help="What run_matrix wrote, or Google Benchmark's JSON. `-` is standard input.",
        )
        add("--commit", help=HELP["commit"])
        add("--commit-time", metavar="TIME", help=HELP["commit_time"])
        add("--pull-request", metavar="NAME", help=HELP["pull_request"])
        add("--run", metavar="ID", help=HELP["run"])
        add("--dry-run", action="store_true", help="Check and count, but store nothing.")
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        given = {name: options[name] for name in (*HELP, "dry_run")}
        receipt = import_results(
            _opened(options["files"]), store.Author.at_terminal().actor, **given
        )
        if options["json"]:
            self.write_json(receipt._asdict())
            return
        commits = receipt.commits[0] if len(receipt.commits) == 1 else "several commits"
        verb = "Would record" if options["dry_run"] else "Recorded"
        noun = "result" if receipt.recorded == 1 else "results"
        notes = {
            "Stored already": receipt.duplicates,
            "Replaced by a later line": receipt.superseded,
            "Failed": receipt.failed,
            "Measured under an older definition": receipt.outdated,
            "Of a pull request": receipt.of_pull_requests,
        }
        counts = "".join(f" {note}: {count:,}." for note, count in notes.items() if count)
        upload = f" as upload {receipt.upload}" if receipt.upload else ""
        self.stdout.write(f"{verb} {receipt.recorded:,} {noun} for {commits}{upload}.{counts}")


def _opened(paths: list[str]) -> Iterator[tuple[str, IO[bytes]]]:
    for path in paths:
        if path == "-":
            yield "standard input", sys.stdin.buffer
        else:
            with Path(path).open("rb") as file:
                yield path, file
