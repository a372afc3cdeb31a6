"""Choosing a toolchain's backend for a model format and a device, as FastDeploy does."""

from typing import Any

from benchmarks.matrix import compatibility
from benchmarks.matrix.compatibility import fits
from catalog.core.entries import Backend, Device, Term, Toolchain
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError


def select_backend(
    catalog: Catalog, toolchain: str, model_format: str, *, device: str = "", device_kind: str = ""
) -> dict[str, Any]:
    """The usable `backends`, best first. With none, `code` and `reason` say why."""
    if bool(device) == bool(device_kind):
        raise BenchgridError("Give either a device or a device kind.")
    owner = catalog.find(Toolchain, toolchain)
    wanted = catalog.find(Term, model_format, ("format",))
    target = catalog.find(Device, device) if device else None
    if target and not target.kind:
        raise BenchgridError(f"The device {target.name!r} is reserved, and has no kind.")
    kind = catalog.find(Term, (target and target.kind) or device_kind, ("device_kind",))

    fitting = [
        backend
        for backend in sorted(catalog.active(Backend), key=lambda backend: backend.preference)
        if backend.toolchain == owner.id
        and fits(compatibility.format_reasons(catalog, backend, wanted.id))
        and fits(compatibility.kind_reasons(catalog, backend, kind.id))
    ]
    usable = [
        backend
        for backend in fitting
        if not target or fits(compatibility.availability_reasons(catalog, backend, target))
    ]
    code = reason = None
    pair = f"{_printed(wanted)} on {_printed(kind)}"
    if not fitting:
        code, reason = "none_fits", f"No backend of {owner.name} runs {pair}."
    elif target and not usable:
        code = "not_available"
        names = ", ".join(map(_printed, fitting))
        reason = f"Not available on {target.name}: {names}, which fit {pair}."
    return {
        "backends": [backend.name for backend in usable],
        "printed_as": [_printed(backend) for backend in usable],
        "unavailable": [backend.name for backend in fitting if backend not in usable],
        "code": code,
        "reason": reason,
    }


def _printed(entry: Term | Backend) -> str:
    return entry.printed_as or entry.name
