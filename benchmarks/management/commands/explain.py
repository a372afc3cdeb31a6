from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser

from benchmarks.management.filtering import Once, add_filter_arguments, catalog_in, filters_in
from benchmarks.markup import ID_DIGITS
from benchmarks.questions.explaining import EXPLAIN_FILTERS, explain_named
from catalog import commands


class Command(commands.Command):
    help = "Say why a cell is in the matrix, or every reason why it is not."

    def add_arguments(self, parser: CommandParser) -> None:
        for name in ("model", "compile-config", "device"):
            parser.add_argument(f"--{name}", action=Once, required=True, metavar="NAME")
        self.add_json_argument(parser)
        add_filter_arguments(parser, EXPLAIN_FILTERS)

    def handle(self, **options: Any) -> None:
        names = (options["model"], options["compile_config"], options["device"])
        explanation = explain_named(catalog_in(options), *names, filters_in(options))
        if options["json"]:
            self.write_json(explanation)
        else:
            self.stdout.write("\n".join(_lines(explanation)))


def _lines(found: dict[str, Any]) -> Iterator[str]:
    cell = f"{found['model']} with {found['compile_config']} on {found['device']}"
    if found["in_matrix"]:
        yield f"{cell} is in the matrix, through {', '.join(found['suites'])}."
        yield from (f"  {run['id'][:ID_DIGITS]}  {run['name']}" for run in found["runs"])
        if more := found["count"] - len(found["runs"]):
            yield f"  and {more:,} more"
    elif found["state"] == "not_selected":
        yield f"{cell} is in the matrix, but the filters leave it out."
    else:
        yield f"{cell} is not in the matrix."
    if found["skipped"]:
        yield "Some of its runs are left out."
    for reason in found["reasons"] + found["skipped"]:
        yield f"  - {reason['message']} {reason['link']}".rstrip()
    yield from (f"Unknown: {unknown}" for unknown in found["unknown"])
    for kind, names in found["alternatives"].items():
        if names:
            yield f"{kind.replace('_', ' ').capitalize()} that would work: {', '.join(names)}"
