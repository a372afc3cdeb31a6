from typing import Any

import msgspec
from django.core.management.base import CommandParser

from benchmarks.management.filtering import add_catalog_arguments, catalog_in, filters_in
from benchmarks.runner.host import Host, describe_host
from benchmarks.runner.probing import FoundToolchain, device_drafts, probe_toolchains
from catalog import commands, store
from catalog.core.problems import BenchgridError


class Command(commands.Command):
    help = "Describes this host, and the toolchains and backends that work on it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--save", metavar="NAME", help="Create or update this device.")
        self.add_json_argument(parser)
        add_catalog_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["save"] is not None and filters_in(options):
            raise BenchgridError("--save writes to the live catalog, so it cannot read another.")
        host, toolchains = describe_host(), probe_toolchains(catalog_in(options))
        if options["save"] is not None:
            self._save(options["save"], host, toolchains)
        if options["json"]:
            report = msgspec.structs.asdict(host) | {"toolchains": toolchains}
            self.write_json(msgspec.to_builtins(report))
        else:
            self._print(host, toolchains)

    def _save(self, name: str, host: Host, toolchains: list[FoundToolchain]) -> None:
        with store.locked():
            drafts = device_drafts(store.current(), name, host, toolchains)
            outcome = store.save(drafts, store.Author.at_terminal(f"Probed {host.hostname}"))
        counts = ", ".join(f"{count} {what}" for what, count in outcome.impact.counts.items())
        self.tell(f"Saved the device {name!r}. Runs: {counts}.")
        if "backends" not in drafts[-1].document:
            self.tell("No backend works here, so the device's list of backends was not set.")

    def _print(self, host: Host, toolchains: list[FoundToolchain]) -> None:
        memory = f"{host.memory_bytes / 2**30:.0f} GiB"
        self.stdout.write(f"{host.hostname}: {host.os} on {host.architecture}")
        self.stdout.write(f"{host.cpu}: {host.cores} cores, {host.threads} threads, {memory}\n\n")
        width = max((len(found.name) for found in toolchains), default=0)
        for found in sorted(toolchains, key=lambda found: not found.installed):
            self.stdout.write(f"{found.name:{width}}  " + f"\n{'':{width}}  ".join(_lines(found)))


def _lines(found: FoundToolchain) -> list[str]:
    if not found.installed:
        return [f"missing: {found.problem}"]
    return [
        found.version or "installed",
        f"backends: {', '.join(found.backends) or 'none'}",
        *(f"not {name}: {why}" for name, why in found.missing_backends.items()),
    ]
