"""A model with a compile config on a device, put to the same checks that expansion uses."""

from collections.abc import Iterator, Sequence

from benchmarks.matrix import Matrix, Selection, compatibility, matrix_of
from benchmarks.matrix.compatibility import Reason
from benchmarks.matrix.modules import options_of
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

    def narrow(self, within: Selection) -> list[Reason]:
        """Keep only the runs that meet further filters, and say why if none does."""
        everything, self.runs = self.runs, self.runs.select(within)
        if self.runs.count():
            return []
        ids = sorted(within.ids.get(ExecutionConfig, ()))
        executions = [self.catalog.get(ExecutionConfig, item) for item in ids]
        reasons = [*map(skip_reason, self.skip_rules()), *self._execution_reasons(executions)]
        suites = ", ".join(suites_of(everything))
        return reasons or [Reason("not_in_suite", f"Its runs, in {suites}, miss the filters.")]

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
        for module, group in self.runs.select(Selection(skipped=True)):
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
