"""A model with a compile config on a device, put to the same checks that expansion uses."""

from collections.abc import Iterator, Mapping, Sequence

from benchmarks.matrix import Matrix, Selection, compatibility, matrix_of
from benchmarks.matrix.compatibility import Reason
from benchmarks.matrix.stages import options_of
from catalog.core.entries import (
    Backend,
    CompileConfig,
    Device,
    Entry,
    ExecutionConfig,
    Model,
    Rule,
    Toolchain,
)
from catalog.core.frozen import Catalog

_LEFT_OUT = {
    "run": "None of its runs has one of those IDs.",
    "since": "None of its runs was added or redefined since then.",
    "shard": "Its runs are in other shards.",
    "job": "Its runs are in other jobs.",
}
"""Why a cell has no run after that step of the filters."""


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
        self.imports = [(item, mask & self.mask) for item, mask in matching.imports(model)]
        """Each import config that the model may take, with the cell's mask under it."""

    def reasons(self) -> list[Reason]:
        """Why the cell has no run. Empty if it has one."""
        if self.runs.count():
            return []
        reasons = [*self.obstacles(), *map(skip_reason, self.skip_rules()), *self._block_reasons()]
        return list(dict.fromkeys(reasons))

    def narrow(self, steps: Mapping[str, Matrix]) -> list[Reason]:
        """Keep only the runs that pass each step of some filters, and say why if none does."""
        everything = self.runs
        for step, matrix in steps.items():
            self.runs = matrix.select(everything.selection)
            if self.runs.count():
                continue
            if step in _LEFT_OUT:
                return [Reason("not_selected", _LEFT_OUT[step])]
            return self._missed(everything, matrix.selection)
        return []

    def _missed(self, everything: Matrix, wanted: Selection) -> list[Reason]:
        """Why none of the cell's runs has the entries and the runner that are wanted."""
        ids = sorted(wanted.ids.get(ExecutionConfig, ()))
        executions = [self.catalog.get(ExecutionConfig, item) for item in ids]
        reasons = [*map(skip_reason, self.skip_rules()), *self._execution_reasons(executions)]
        suites = ", ".join(suites_of(everything))
        return reasons or [Reason("not_selected", f"Its runs, in {suites}, miss the filters.")]

    def obstacles(self) -> Iterator[Reason]:
        """What rules the cell out whichever suite holds it."""
        for entry in (self.model, self.config, self.backend, self.toolchain, self.device):
            if entry and not entry.active:
                yield inactive_reason(entry)
        yield from compatibility.cell_reasons(self.catalog, self.model, self.config, self.device)
        matching = self.matching
        # The rules that ask nothing of the dimensions that a cell leaves open.
        mask = self.mask & matching.models.mask(self.model) & matching.skip_bits
        mask &= matching.option_masks[matching.matched_options(options_of(self.config))]
        for rule in matching.rules_in(mask):
            match = rule.match
            if not (match.import_configs or match.execution_configs or match.inputs or match.axes):
                yield skip_reason(rule)

    def skip_rules(self) -> list[Rule]:
        """The rules that take runs out of the cell."""
        mask = 0
        for module, group in Matrix(self.catalog, self.runs.selection & Selection(skipped=True)):
            for placement in group.placements:
                mask |= module.mask & placement.mask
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
                yield inactive_reason(config)
            for bit, suite, _ in self.matching.blocks_in(mask):
                executions = [item for item, its_mask in index.executions if its_mask & bit]
                yield from self._execution_reasons(executions)
                for noun, choices in dimensions.items():
                    if not any(its_mask & bit for _, its_mask in choices):
                        yield Reason("not_in_suite", f"{suite.name} selects no live {noun}.")

    def _execution_reasons(self, executions: Sequence[ExecutionConfig | None]) -> Iterator[Reason]:
        """The reason against each of them, or none at all if any of them fits."""
        found = [
            list(compatibility.execution_reasons(self.catalog, self.backend, execution))
            if self.backend and execution
            else []
            for execution in executions
        ]
        if all(found):
            yield from (reason for reasons in found for reason in reasons)


def suites_of(runs: Matrix) -> list[str]:
    return sorted({name for _, group in runs for names in group.suites for name in names})


def inactive_reason(entry: Entry) -> Reason:
    state = "retired" if entry.retired else "reserved"
    return Reason("retired", f"The {entry.noun} {entry.name} is {state}.")


def skip_reason(rule: Rule) -> Reason:
    return Reason("skipped", f"The rule {rule.name} skips it: {rule.reason}", rule.name, rule.link)
