from typing import Any

from django.core.management.base import CommandParser

from benchmarks.management.filtering import Once, add_catalog_arguments, catalog_in
from benchmarks.questions.backends import select_backend
from catalog import commands


class Command(commands.Command):
    help = "List a toolchain's usable backends for a model format and a device, best first."

    def add_arguments(self, parser: CommandParser) -> None:
        once: dict[str, Any] = {"action": Once, "metavar": "NAME"}
        parser.add_argument("--toolchain", required=True, **once)
        parser.add_argument("--format", required=True, help="The model's format.", **once)
        target = parser.add_mutually_exclusive_group(required=True)
        target.add_argument("--device", **once)
        target.add_argument("--device-kind", **once)
        self.add_json_argument(parser)
        add_catalog_arguments(parser)

    def handle(self, **options: Any) -> None:
        choice = select_backend(
            catalog_in(options),
            options["toolchain"],
            options["format"],
            device=options["device"] or "",
            device_kind=options["device_kind"] or "",
        )
        if choice["reason"]:
            self.tell(choice["reason"])
        if options["json"]:
            self.write_json(choice["backends"])
            return
        for name, printed in zip(choice["backends"], choice["printed_as"], strict=True):
            self.stdout.write(name if printed == name else f"{name}\t{printed}")
