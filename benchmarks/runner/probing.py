"""Which of the catalog's toolchains and backends really work on this host, and its device."""

from collections.abc import Sequence

from msgspec import Struct

from benchmarks.runner.environments import Environment
from benchmarks.runner.failures import RunError
from benchmarks.runner.host import Host
from catalog.core.documents import Draft
from catalog.core.entries import Backend, Device, Term, Toolchain
from catalog.core.frozen import Catalog

CPU = "cpu"
PROBED_TAG = "probed"


class FoundToolchain(Struct):
    name: str
    installed: bool = False
    version: str = ""
    problem: str = ""
    backends: list[str] = []
    missing_backends: dict[str, str] = {}
    """Why each of the other backends is not usable."""


def probe_toolchains(catalog: Catalog) -> list[FoundToolchain]:
    return [_probe(toolchain, catalog) for toolchain in catalog.active(Toolchain)]


def device_drafts(
    catalog: Catalog, name: str, host: Host, toolchains: Sequence[FoundToolchain]
) -> list[Draft]:
    """The edit that makes the named device this host. The device's own draft is the last."""
    device = next((found for found in catalog.candidates(Device, name) if not found.retired), None)
    cpu = _term(catalog, "device_kind", CPU)
    kind = device.kind if device else cpu
    usable = (
        catalog.find(Backend, backend, (catalog.find(Toolchain, toolchain.name).id,))
        for toolchain in toolchains
        for backend in toolchain.backends
    )
    document: dict[str, object] = {}
    # An empty list would mean every backend, so it must not replace a narrower one.
    if backends := [catalog.reference(backend) for backend in usable if _runs_on(backend, kind)]:
        document["backends"] = backends
    if kind == cpu:
        # `hardware` is in the fingerprint, so it holds only what stays the same from day to day.
        document |= {"os": host.os, "hardware": f"{host.cpu}, {host.cores} cores"}
    if device:
        return [Draft(Device, document, target=device.id, partial=True)]

    document |= {"name": name, "kind": CPU, "machine": host.hostname, "tags": [PROBED_TAG]}
    if _term(catalog, "architecture", host.architecture):
        document["architecture"] = host.architecture
    terms = [] if cpu else [Draft(Term, {"vocabulary": "device_kind", "name": CPU})]
    return [*terms, Draft(Device, document)]


def _probe(toolchain: Toolchain, catalog: Catalog) -> FoundToolchain:
    environment = Environment(toolchain.name)
    try:
        version = _version(toolchain, environment)
    except RunError as error:
        return FoundToolchain(toolchain.name, problem=str(error))

    found = FoundToolchain(toolchain.name, installed=True, version=version)
    cpu = _term(catalog, "device_kind", CPU)
    for backend in catalog.active(Backend):
        if backend.toolchain != toolchain.id:
            continue
        try:
            if backend.probe_command:
                environment.ask(backend.probe_command)
            elif not _runs_on(backend, cpu):
                raise RunError("it needs more than a CPU, and has no probe_command")
            found.backends.append(backend.name)
        except RunError as error:
            found.missing_backends[backend.name] = str(error)
    return found


def _version(toolchain: Toolchain, environment: Environment) -> str:
    if toolchain.version_command:
        return environment.version(toolchain.version_command)
    programs = [command[0] for command in toolchain.run_stage.commands if "${" not in command[0]]
    if not programs:
        raise RunError("it has no version_command to tell by")
    for program in programs:
        if not environment.find(program):
            raise environment.missing(program)
    return ""


def _runs_on(backend: Backend, kind: str | None) -> bool:
    return not backend.device_kinds or kind in backend.device_kinds


def _term(catalog: Catalog, vocabulary: str, name: str) -> str | None:
    terms = catalog.candidates(Term, name, (vocabulary,))
    return next((term.id for term in terms if term.active), None)
