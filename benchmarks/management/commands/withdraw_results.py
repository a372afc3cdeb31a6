from typing import Any

from django.core.management.base import CommandParser

from benchmarks.models import Upload
from benchmarks.results.uploads import describe, withdraw
from catalog import commands, store


class Command(commands.Command):
    help = "Delete the results that one upload stored."

    def add_arguments(self, parser: CommandParser) -> None:
        action = parser.add_mutually_exclusive_group(required=True)
        action.add_argument("upload", nargs="?", type=int, metavar="UPLOAD", help="Its number.")
        action.add_argument("--list", action="store_true", help="List the uploads, newest first.")
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        if options["list"]:
            self._list(list(Upload.objects.all()), options["json"])
            return
        upload = withdraw(options["upload"], store.Author.at_terminal().actor)
        if options["json"]:
            self.write_json(describe(upload))
        else:
            self.stdout.write(_line(upload))

    def _list(self, uploads: list[Upload], as_json: bool) -> None:
        if as_json:
            self.write_json([describe(upload) for upload in uploads])
            return
        for upload in uploads:
            self.stdout.write(_line(upload))


def _line(upload: Upload) -> str:
    results = f"{upload.count:,} {'result' if upload.count == 1 else 'results'}"
    state = f" (withdrawn by {upload.withdrawn_by})" if upload.withdrawn_at else ""
    return (
        f"{upload.pk}  {upload.time:%Y-%m-%d %H:%M}  {results} for "
        f"{upload.commit or 'several commits'}, by {upload.actor} from {upload.files}{state}"
    )
