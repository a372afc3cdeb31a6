"""Why a cell is in the matrix, or every reason why not, from the checks that expansion uses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import islice, product
from math import prod
from typing import Any

from benchmarks.coverage.cells import Target
from benchmarks.filters import Filters
from benchmarks.matrix import Matrix, Selection, compatibility, matrix_of
from benchmarks.matrix.compatibility import Reason, fits
from benchmarks.matrix.modules import options_of
from catalog.core.entries import (
    Backend,
    CompileConfig,
    Device,
    Entry,
    ExecutionConfig,
    Model,
    Rule,
    Suite,
    Toolchain,
)
from catalog.core.frozen import Catalog

EXPLAIN_FILTERS = ("suite", "import_config", "execution_config", "input", "runner")
"""Those that the model, compile config and device of a cell leave open."""
RUNS_SHOWN = 100
_ALTERNATIVES_SHOWN = 20
_CELLS_EXPLAINED = 200
_REASONS_SHOWN = 8

# A cell that is missing for several reasons takes the first of these states.
_STATE_OF_CODE = {"retired": "retired", "skipped": "skipped", "not_in_suite": "not_in_suite"}
_STATES = ("retired", "incompatible", "skipped", "not_in_suite")


def explain_named(
    catalog: Catalog, model: str, compile_config: str, device: str, filters: Filters | None = None
) -> dict[str, Any]:
    narrowing = {name: (filters or {}).get(name, ()) for name in EXPLAIN_FILTERS}
    return explain(
        catalog,
        catalog.find(Model, model),
        catalog.find(CompileConfig, compile_config),
        catalog.find(Device, device),
        within=Selection.named(catalog, narrowing),
    )


def explain(
    catalog: Catalog,
    model: Model,
    config: CompileConfig,
    device: Device,
    advise: bool = True,
    within: Selection | None = None,
) -> dict[str, Any]:
    """`state` is `in_matrix`, `retired`, `incompatible`, `skipped` or `not_in_suite`."""
    cell = Cell(catalog, model, config, device)
    reasons = cell.reasons()
    if within and not reasons:
        reasons = cell.narrow(within)
    runs = cell.runs
    states = {_STATE_OF_CODE.get(reason.code, "incompatible") for reason in reasons}
    return {
        "model": model.name,
        "compile_config": config.name,
        "device": device.name,
        "in_matrix": bool(runs.count()),
        "state": min(states, key=_STATES.index, default="in_matrix"),
        "suites": _suites_of(runs),
        "count": runs.count(),
        "runs": [
            {"id": run_id, "name": name}
            for batch in runs.page(0, RUNS_SHOWN)
            for run_id, name in zip(batch.ids(), batch.names(), strict=True)
        ],
        "reasons": [asdict(reason) for reason in reasons],
        "skipped": [asdict(_skip(rule)) for rule in cell.skip_rules()] if runs.count() else [],
        "unknown": list(_unknowns(cell)),
        "alternatives": _alternatives(cell) if reasons and advise else {},
    }


class Cell:
    def __init__(
        self, catalog: Catalog, model: Model, config: CompileConfig, device: Device
    ) -> None:
        self.catalog, self.model, self.config, self.device = catalog, model, config, device
        self.backend = catalog.get(Backend, config.backend) if config.backend else None
        self.toolchain = catalog.get(Toolchain, self.backend.toolchain) if self.backend else None
        self.runs = matrix_of(catalog).select(Selection.of(model, config, device))
        self.matching = matching = self.runs.index.matching
        self.mask = matching.build_mask(config, self.backend, self.toolchain)
        self.mask &= matching.device_mask(device)
        self.imports = [(c, mask & self.mask) for c, mask in matching.imports(model)]

    def reasons(self) -> list[Reason]:
        """Why the cell has no run. Empty if it has one."""
        if self.runs.count():
            return []
        reasons = [*self.obstacles(), *map(_skip, self.skip_rules()), *self._block_reasons()]
        return list(dict.fromkeys(reasons))

    def narrow(self, within: Selection) -> list[Reason]:
        """Keep only the runs that meet further filters, and say why if none does."""
        everything, self.runs = self.runs, self.runs.select(within)
        if self.runs.count():
            return []
        ids = sorted(within.ids.get(ExecutionConfig, ()))
        executions = [self.catalog.get(ExecutionConfig, item) for item in ids]
        reasons = [*map(_skip, self.skip_rules()), *self._execution_reasons(executions)]
        suites = ", ".join(_suites_of(everything))
        return reasons or [Reason("not_in_suite", f"Its runs, in {suites}, miss the filters.")]

    def obstacles(self) -> Iterator[Reason]:
        """What rules the cell out whichever suite holds it."""
        for entry in (self.model, self.config, self.backend, self.toolchain, self.device):
            if entry and not entry.active:
                yield _inactive(entry)
        yield from compatibility.cell_reasons(self.catalog, self.model, self.config, self.device)
        matching = self.matching
        # The rules that ask nothing of the dimensions that a cell leaves open.
        mask = self.mask & matching.models.mask(self.model) & matching.skip_bits
        mask &= matching.option_masks[matching.matched_options(options_of(self.config))]
        for rule in matching.rules_in(mask):
            match = rule.match
            if not (match.import_configs or match.execution_configs or match.inputs or match.axes):
                yield _skip(rule)

    def skip_rules(self) -> list[Rule]:
        """The rules that take runs out of the cell."""
        mask = 0
        for module, group in self.runs.select(Selection(skipped=True)):
            for placement in group.placements:
                mask |= module.source.mask & module.build.mask & placement.mask
        return list(self.matching.rules_in(mask & self.matching.skip_bits))

    def _block_reasons(self) -> Iterator[Reason]:
        """Why the blocks that select the cell give it no run, if any do select it."""
        index, blocks = self.runs.index, self.matching.block_bits
        if not any(mask & blocks for _, mask in self.imports):
            names = f"{self.model.name}, {self.config.name} and {self.device.name}"
            yield Reason("not_in_suite", f"No suite selects {names} together.")
        dimensions: dict[str, Sequence[tuple[object, int]]] = {
            "execution config": index.executions,
            "input": index.inputs,
            **{f"value of {axis.name}": values for axis, values in index.axes},
        }
        for config, mask in self.imports:
            if config and not config.active and mask & blocks:
                yield _inactive(config)
            for position, (suite, _) in enumerate(self.matching.blocks):
                if bit := mask & (1 << position):
                    yield from self._execution_reasons([e for e, m in index.executions if m & bit])
                    for noun, choices in dimensions.items():
                        if not any(its & bit for _, its in choices):
                            yield Reason("not_in_suite", f"{suite.name} selects no live {noun}.")

    def _execution_reasons(self, executions: Sequence[ExecutionConfig | None]) -> Iterator[Reason]:
        found = [
            list(compatibility.execution_reasons(self.catalog, self.backend, execution))
            if self.backend and execution
            else []
            for execution in executions
        ]
        if all(found):
            yield from (reason for reasons in found for reason in reasons)


def why_empty(catalog: Catalog, selection: Selection) -> list[str]:
    """Sentences that say why a valid selection has no runs."""
    if not matrix_of(catalog).count():
        found = "No suite yields a run" if catalog.active(Suite) else "The catalog has no suite"
        return [f"{found}. `check_catalog` says more."]
    chosen = {
        kind: [entry for entry in catalog.all(kind) if entry.id in ids]
        for kind, ids in selection.ids.items()
    }
    sentences = [
        _inactive(e).message for entries in chosen.values() for e in entries if not e.active
    ]
    kinds = (Model, CompileConfig, Device)
    dimensions: list[Any] = [chosen.get(kind, catalog.active(kind)) for kind in kinds]
    dimensions[1] = [c for c in dimensions[1] if _has_chosen_backend(catalog, selection, c)]
    if prod(map(len, dimensions)) <= _CELLS_EXPLAINED:
        reasons = [Cell(catalog, *entries).reasons() for entries in product(*dimensions)]
        if all(reasons):  # Else some cell has runs, and another filter is the cause.
            messages = Counter(reason.message for own in reasons for reason in own)
            sentences += [message for message, _ in messages.most_common(_REASONS_SHOWN)]
    wider = {
        kind.noun: replace(selection, ids={k: v for k, v in selection.ids.items() if k is not kind})
        for kind in selection.ids
    } | ({"runner": replace(selection, runners=None)} if selection.runners else {})
    for noun, loosened in wider.items():
        if count := Matrix(catalog, loosened).count():
            sentences.append(f"Runs that meet all filters but the one on the {noun}: {count:,}.")
    return list(dict.fromkeys(sentences)) or ["No run meets all of the filters."]


def _has_chosen_backend(catalog: Catalog, selection: Selection, config: CompileConfig) -> bool:
    backend = catalog.get(Backend, config.backend) if config.backend else None
    toolchain = catalog.get(Toolchain, backend.toolchain) if backend else None
    return selection.admits(Backend, backend) and selection.admits(Toolchain, toolchain)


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
        c for c in sorted(catalog.active(CompileConfig), key=nearness) if c is not cell.config
    )
    devices = (device for device in catalog.active(Device) if device is not cell.device)
    working = list(islice((c for c in configs if works(c, cell.device)), _ALTERNATIVES_SHOWN))
    backends = (catalog.get(Backend, config.backend or "") for config in working)
    return {
        "backends": list(dict.fromkeys(map(catalog.full_name, backends))),
        "compile_configs": [config.name for config in working],
        "devices": list(
            islice((d.name for d in devices if works(cell.config, d)), _ALTERNATIVES_SHOWN)
        ),
    }


def _unknowns(cell: Cell) -> Iterator[str]:
    model, backend = cell.model, cell.backend
    if not model.ops:
        yield f"{model.name} has no op list."
    reason = backend and Target(cell.catalog, backend, backend.op_version).cell(model)["reason"]
    if reason and reason["code"] in ("no_op_table", "dialect"):
        yield f"{reason['message']} {reason['fix']}"


def _suites_of(runs: Matrix) -> list[str]:
    return sorted({name for _, group in runs for names in group.suites for name in names})


def _inactive(entry: Entry) -> Reason:
    return Reason(
        "retired", f"The {entry.noun} {entry.name} is {'retired' if entry.retired else 'reserved'}."
    )


def _skip(rule: Rule) -> Reason:
    return Reason("skipped", f"The rule {rule.name} skips it: {rule.reason}", rule.name, rule.link)
