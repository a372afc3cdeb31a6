"""Exits with 0 if the catalog is valid, 1 if it is not, and 3 for findings under `--strict`."""

from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from benchmarks.findings import CODES, findings
from benchmarks.management.filtering import add_catalog_arguments, catalog_in
from benchmarks.snapshots.versions import catalog_from_files
from catalog import commands
from catalog.core.problems import BenchgridError, InvalidError, dotted

HAS_FINDINGS = 3


class Command(commands.Command):
    help = (
        "Validate catalog files or the database, and report what is probably a mistake. "
        f"Exits with 1 if the catalog is invalid, and with {HAS_FINDINGS} under --strict "
        "if there are findings."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("files", nargs="*", metavar="FILE", help="Read together, as one catalog.")
        add("--strict", action="store_true", help="Fail if there are findings.")
        add(
            "--ignore",
            action="append",
            default=[],
            choices=CODES,
            metavar="CODE",
            help=f"Leave out the findings of this kind: {', '.join(CODES)}.",
        )
        self.add_json_argument(parser)
        add_catalog_arguments(parser)

    def handle(self, **options: Any) -> None:
        if options["files"] and (options["catalog"] or options["snapshot"]):
            raise BenchgridError("Give files, --catalog or --snapshot: only one of them.")
        try:
            catalog = (
                catalog_from_files(options["files"]) if options["files"] else catalog_in(options)
            )
        except InvalidError as error:
            if options["json"]:
                problems = [
                    {"place": item.place, "field": dotted(item.path), "message": item.message}
                    for item in error.problems
                ]
                self.write_json({"valid": False, "problems": problems, "findings": []})
            raise
        found = [item for item in findings(catalog) if item.code not in options["ignore"]]
        if options["json"]:
            self.write_json({"valid": True, "problems": [], "findings": list(map(asdict, found))})
        else:
            for item in found:
                self.stdout.write(f"{item.code}: {item.message}")
        verdict = f"The catalog is valid. Findings: {len(found):,}."
        if found and options["strict"]:
            raise commands.Error(verdict, returncode=HAS_FINDINGS)
        self.tell(verdict)
