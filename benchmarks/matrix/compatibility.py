"""Why entries cannot run together. Expansion asks if there is a reason; `explain` lists them."""

from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.matrix.ops import lacking_ops
from catalog.core.entries import Backend, CompileConfig, Device, ExecutionConfig, Model, Term
from catalog.core.frozen import Catalog


@dataclass(frozen=True)
class Reason:
    code: str
    message: str
    rule: str = ""
    link: str = ""


def fits(reasons: Iterator[Reason]) -> bool:
    return next(reasons, None) is None


def implied_backend(execution: ExecutionConfig | None) -> str | None:
    """The backend of a run that has no compile config."""
    return execution.backends[0] if execution and execution.backends else None


def format_reasons(
    catalog: Catalog, backend: Backend, model_format: str | None
) -> Iterator[Reason]:
    if backend.formats and model_format not in backend.formats:
        yield Reason(
            "format",
            f"{catalog.full_name(backend)} reads {_terms(catalog, *backend.formats)}, "
            f"not {_terms(catalog, model_format)}.",
        )


def op_reasons(
    catalog: Catalog, backend: Backend, model: Model, config: CompileConfig | None
) -> Iterator[Reason]:
    if not backend.fallback and (lacking := lacking_ops(catalog, model, backend, config)):
        yield Reason(
            "ops", f"{catalog.full_name(backend)} lacks {', '.join(lacking)}, and has no fallback."
        )


def kind_reasons(catalog: Catalog, backend: Backend, device_kind: str | None) -> Iterator[Reason]:
    if backend.device_kinds and device_kind not in backend.device_kinds:
        yield Reason(
            "device_kind",
            f"{catalog.full_name(backend)} runs on {_terms(catalog, *backend.device_kinds)}, "
            f"not on {_terms(catalog, device_kind)}.",
        )


def availability_reasons(catalog: Catalog, backend: Backend, device: Device) -> Iterator[Reason]:
    if device.backends and backend.id not in device.backends:
        yield Reason(
            "device_backends",
            f"{device.name} has {catalog.derive(_backends, device.backends)}, "
            f"not {catalog.full_name(backend)}.",
        )


def device_reasons(
    catalog: Catalog, backend: Backend | None, config: CompileConfig | None, device: Device
) -> Iterator[Reason]:
    if backend:
        yield from kind_reasons(catalog, backend, device.kind)
        yield from availability_reasons(catalog, backend, device)
    if config and config.architectures and device.architecture not in config.architectures:
        yield Reason(
            "architecture",
            f"{config.name} is for {_terms(catalog, *config.architectures)}, "
            f"and {device.name} is {_terms(catalog, device.architecture)}.",
        )


def execution_reasons(
    catalog: Catalog, backend: Backend, execution: ExecutionConfig
) -> Iterator[Reason]:
    if execution.backends and backend.id not in execution.backends:
        yield Reason(
            "execution_backends",
            f"{execution.name} is for {catalog.derive(_backends, execution.backends)}, "
            f"not for {catalog.full_name(backend)}.",
        )


def cell_reasons(
    catalog: Catalog, model: Model, config: CompileConfig, device: Device
) -> Iterator[Reason]:
    backend = catalog.get(Backend, config.backend) if config.backend else None
    if backend:
        yield from format_reasons(catalog, backend, model.format)
    yield from device_reasons(catalog, backend, config, device)
    if backend:
        yield from op_reasons(catalog, backend, model, config)


def _terms(catalog: Catalog, *ids: str | None) -> str:
    return ", ".join(catalog.get(Term, term).name if term else "unspecified" for term in ids)


def _backends(catalog: Catalog, ids: tuple[str, ...]) -> str:
    """Slow, and asked for with every backend that the list lacks."""
    return ", ".join(catalog.full_name(catalog.get(Backend, backend)) for backend in ids)
