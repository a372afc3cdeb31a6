"""The answer of `explain`: a cell's runs, or every reason against it and what would work."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import islice
from typing import Any

from benchmarks.coverage.cells import Target
from benchmarks.filters import FILTERS, Filters, selected
from benchmarks.matrix import Matrix, compatibility
from benchmarks.matrix.compatibility import fits
from benchmarks.questions.cells import Cell, skip_reason, suites_of
from catalog.core.entries import Backend, CompileConfig, Device, Model
from catalog.core.frozen import Catalog

CELL = ("model", "compile_config", "device")
EXPLAIN_FILTERS = tuple(name for name in FILTERS if name not in CELL)
RUNS_SHOWN = 100
_ALTERNATIVES_SHOWN = 20

STATES = ("retired", "incompatible", "skipped", "not_in_suite", "not_selected")
"""A cell that is missing for several reasons takes the first of these."""


def explain_named(
    catalog: Catalog, model: str, compile_config: str, device: str, filters: Filters | None = None
) -> dict[str, Any]:
    """The cell is no filter, so that a shard is the one that an export of the filters gives."""
    given = {name: values for name, values in (filters or {}).items() if name not in CELL}
    if given.get("any_suite"):  # Here it is, or the block would hold the whole catalog.
        given |= {"model": [model], "compile_config": [compile_config], "device": [device]}
    found = selected(given, catalog)
    catalog = found.matrix.catalog
    return explain(
        catalog,
        catalog.find(Model, model),
        catalog.find(CompileConfig, compile_config),
        catalog.find(Device, device),
        steps=found.steps,
    )


def explain(
    catalog: Catalog,
    model: Model,
    config: CompileConfig,
    device: Device,
    advise: bool = True,
    steps: Mapping[str, Matrix] | None = None,
) -> dict[str, Any]:
    """`state` is `in_matrix` or one of `STATES`. `steps` are those of further filters."""
    cell = Cell(catalog, model, config, device)
    reasons = cell.reasons()
    if steps and not reasons:
        reasons = cell.narrow(steps)
    runs = cell.runs
    skipping = cell.skip_rules() if runs.count() else []
    states = {reason.code if reason.code in STATES else "incompatible" for reason in reasons}
    state = min(states, key=STATES.index, default="in_matrix")
    return {
        "model": model.name,
        "compile_config": config.name,
        "device": device.name,
        "in_matrix": bool(runs.count()),
        "state": state,
        "suites": suites_of(runs),
        "count": runs.count(),
        "runs": [run for batch in runs.page(0, RUNS_SHOWN) for run in batch.listed()],
        "reasons": [asdict(reason) for reason in reasons],
        "skipped": [asdict(skip_reason(rule)) for rule in skipping],
        "unknown": list(_unknowns(cell)),
        "alternatives": _alternatives(cell) if advise and states - {"not_selected"} else {},
    }


def _alternatives(cell: Cell) -> dict[str, list[str]]:
    """What would work in place of the compile config or of the device, in a suite or not."""
    catalog = cell.catalog

    def works(config: CompileConfig, device: Device) -> bool:
        if not fits(compatibility.cell_reasons(catalog, cell.model, config, device)):
            return False
        other = Cell(catalog, cell.model, config, device)
        return fits(other.obstacles()) and bool(other.runs.count() or not other.skip_rules())

    def nearness(config: CompileConfig) -> tuple[bool, int]:
        backend = catalog.get(Backend, config.backend or "")
        return backend.toolchain != (cell.toolchain and cell.toolchain.id), backend.preference

    configs = (
        config
        for config in sorted(catalog.active(CompileConfig), key=nearness)
        if config is not cell.config and works(config, cell.device)
    )
    devices = (
        device
        for device in catalog.active(Device)
        if device is not cell.device and works(cell.config, device)
    )
    working = list(islice(configs, _ALTERNATIVES_SHOWN))
    backends = (catalog.get(Backend, config.backend or "") for config in working)
    return {
        "backends": list(dict.fromkeys(map(catalog.full_name, backends))),
        "compile_configs": [config.name for config in working],
        "devices": [device.name for device in islice(devices, _ALTERNATIVES_SHOWN)],
    }


def _unknowns(cell: Cell) -> Iterator[str]:
    model, backend = cell.model, cell.backend
    if not model.ops:
        yield f"{model.name} has no op list."
    reason = backend and Target(cell.catalog, backend, backend.op_version).cell(model)["reason"]
    if reason and reason["code"] in ("no_op_table", "dialect"):
        yield f"{reason['message']} {reason['fix']}"
