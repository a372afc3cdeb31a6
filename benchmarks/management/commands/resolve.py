import shlex
from typing import Any

import orjson
from django.core.management.base import CommandParser

from benchmarks.filters import selected_matrix
from benchmarks.management.filtering import add_filter_arguments, filters_in
from benchmarks.matrix.templates import commands_in
from benchmarks.questions.resolving import resolve, resolve_anywhere
from catalog import commands


class Command(commands.Command):
    help = "Say what a run ID, a module ID, a prefix of one or an entry's key stands for."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="ID")
        self.add_json_argument(parser)
        add_filter_arguments(parser)

    def handle(self, **options: Any) -> None:
        text, filters = options["id"], filters_in(options)
        found = resolve(selected_matrix(filters), text) if filters else resolve_anywhere(text)
        if options["json"]:
            self.write_json(found)
            return
        keys = found.pop("keys", {})
        width = max(map(len, found))
        for field, value in found.items():
            if value or value == 0:
                for line in _lines(field, value):
                    key = f"  ({keys[field]})" if isinstance(keys.get(field), str) else ""
                    self.stdout.write(f"{field:<{width}}  {line}{key}")


def _lines(field: str, value: Any) -> list[str]:
    if field in ("import", "compile", "run") and isinstance(value, list | tuple):
        return [shlex.join(command) for command in commands_in(value)]
    return [value if isinstance(value, str) else orjson.dumps(value).decode()]
