"""Selectors, resolved once into bit sets.

Every block and every rule has a bit. An entry's mask holds the bits of those that select it, so
the blocks and rules of a run are the intersection of its entries' masks.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from benchmarks.matrix.cache import Memo
from catalog.core.entries import (
    Axis,
    Backend,
    Block,
    CompileConfig,
    Device,
    Entry,
    ImportConfig,
    Model,
    Rule,
    Selector,
    Suite,
    Term,
    Toolchain,
)
from catalog.core.frozen import Catalog
from catalog.core.keys import TRANSPARENT_KEY, fold
from catalog.core.references import EVERYTHING, TAG_PREFIX

MatchedOptions = tuple[tuple[str, frozenset[str]], ...]
"""The options that some rule asks about, with their values folded."""


class Effect(NamedTuple):
    """What the rules that match a run do to it, together."""

    runner: str | tuple[str, ...] = ""
    timeout_minutes: int | None = None
    extra_flags: tuple[str, ...] = ()
    threshold_percent: float | None = None


class Dimension:
    """The masks of one kind of entry."""

    def __init__(self, selectors: Iterable[Selector], unconditional: int) -> None:
        """The selectors come in the order of their bits.

        An empty one takes the runs that have no such entry. If its bit is in `unconditional`,
        as a rule's is, it takes all the others too.
        """
        self._by_choice: dict[str, int] = defaultdict(int)
        self._absent = 0
        for position, selector in enumerate(selectors):
            bit = 1 << position
            self._absent |= 0 if selector else bit
            for choice in selector:
                self._by_choice[fold(choice)] |= bit
        self._any = self._by_choice[EVERYTHING] | (self._absent & unconditional)

    def mask(self, entry: Entry | None) -> int:
        if entry is None:
            return self._absent
        mask = self._any | self._by_choice.get(entry.id, 0)
        for tag in entry.tags:
            mask |= self._by_choice.get(TAG_PREFIX + fold(tag), 0)
        return mask

    def default_mask(self) -> int:
        """For an axis: who takes its default, by name, by `*` or by not mentioning the axis."""
        return self._absent | self._any | self._by_choice.get(TRANSPARENT_KEY, 0)


class Matching:
    """Gives each entry its mask. The blocks have the low bits, and the rules those above them."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.blocks = [(suite, block) for suite in catalog.active(Suite) for block in suite.blocks]
        self.rules = sorted(catalog.active(Rule), key=lambda rule: rule.priority)
        self._rule_at = {1 << i: rule for i, rule in enumerate(self.rules, len(self.blocks))}
        self.block_bits = (1 << len(self.blocks)) - 1
        self.rule_bits = sum(self._rule_at)
        self.skip_bits = sum(bit for bit, rule in self._rule_at.items() if rule.skip)
        self.suite_bits: dict[str, int] = defaultdict(int)
        self._import_bits: dict[str | None, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for position, (suite, block) in enumerate(self.blocks):
            self.suite_bits[suite.id] |= 1 << position
            for config in (catalog.get(ImportConfig, item) for item in block.import_configs):
                self._import_bits[config.format][config.id] |= 1 << position

        self._selectors = [*(block for _, block in self.blocks), *(r.match for r in self.rules)]
        self.models = self._dimension("models")
        self.compile_configs = self._dimension("compile_configs")
        self.execution_configs = self._dimension("execution_configs")
        self.inputs = self._dimension("inputs")
        self._backends = self._rule_dimension("backends")
        self._toolchains = self._rule_dimension("toolchains")
        self._devices = self._dimension("devices")
        self._import_configs = self._rule_dimension("import_configs")
        self._architectures = self._rule_dimension("architectures")
        self.axes = {
            axis.id: Dimension((s.axes.get(axis.id, ()) for s in self._selectors), self.rule_bits)
            for axis in catalog.all(Axis)
        }
        self._asked_options = sorted({name for rule in self.rules for name in rule.match.options})

        self.suites: Memo[int, tuple[str, ...]] = Memo(self._suites)
        """The names of the suites, by the block bits of a run's mask."""
        self.effects: Memo[int, Effect] = Memo(self._effect)
        """By the rule bits of a run's mask."""
        self.option_masks: Memo[MatchedOptions, int] = Memo(self._option_mask)

    def build_mask(
        self, config: CompileConfig | None, backend: Backend | None, toolchain: Toolchain | None
    ) -> int:
        mask = self.compile_configs.mask(config)
        return mask & self._backends.mask(backend) & self._toolchains.mask(toolchain)

    def device_mask(self, device: Device) -> int:
        architecture = self.catalog.get(Term, device.architecture) if device.architecture else None
        return self._devices.mask(device) & self._architectures.mask(architecture)

    def imports(self, model: Model) -> Iterator[tuple[ImportConfig | None, int]]:
        """Each way in which blocks import the model, retired ones too, with that pair's mask."""
        mask = self.models.mask(model)
        by_config = self._import_bits.get(model.format, {})
        unimported = self.block_bits
        for bits in by_config.values():
            unimported &= ~bits
        configs = [(self.catalog.get(ImportConfig, item), bits) for item, bits in by_config.items()]
        configs.sort(key=lambda pair: (fold(pair[0].name), pair[0].id))
        for config, bits in ((None, unimported), *configs):
            yield config, mask & (bits | self.rule_bits) & self._import_configs.mask(config)

    def matched_options(self, options: Mapping[str, Any]) -> MatchedOptions:
        return tuple(
            (
                name,
                frozenset(
                    fold(str(item)) for item in (value if isinstance(value, list) else [value])
                ),
            )
            for name in self._asked_options
            if (value := options.get(name)) is not None
        )

    def blocks_in(self, mask: int) -> Iterator[tuple[int, Suite, Block]]:
        """Each with its bit and its suite."""
        for position, (suite, block) in enumerate(self.blocks):
            if bit := mask & (1 << position):
                yield bit, suite, block

    def rule_bit(self, rule: Rule) -> int:
        """0 for a rule that is not in force."""
        return next((bit for bit, other in self._rule_at.items() if other.id == rule.id), 0)

    def rules_in(self, mask: int) -> Iterator[Rule]:
        """In the order in which they apply."""
        mask &= self.rule_bits
        while mask:
            lowest = mask & -mask
            yield self._rule_at[lowest]
            mask ^= lowest

    def _dimension(self, field: str) -> Dimension:
        return Dimension((getattr(item, field) for item in self._selectors), self.rule_bits)

    def _rule_dimension(self, field: str) -> Dimension:
        """For a selector that only rules have, so that every block takes every entry."""
        selectors = [()] * len(self.blocks) + [getattr(rule.match, field) for rule in self.rules]
        return Dimension(selectors, self.rule_bits | self.block_bits)

    def _suites(self, mask: int) -> tuple[str, ...]:
        names = []
        while mask:
            suite = self.blocks[mask.bit_length() - 1][0]
            names.append(suite.name)
            mask &= ~self.suite_bits[suite.id]
        return tuple(reversed(names))

    def _effect(self, mask: int) -> Effect:
        runner, timeout, flags, threshold = Effect()
        for rule in self.rules_in(mask):
            runner = rule.runner or runner
            timeout = rule.timeout_minutes or timeout
            threshold = rule.threshold_percent or threshold
            flags += rule.extra_flags
        return Effect(runner, timeout, flags, threshold)

    def _option_mask(self, options: MatchedOptions) -> int:
        """Later pairs override earlier ones, as a run's later configs do."""
        values = dict(options)
        return self.block_bits | sum(
            bit
            for bit, rule in self._rule_at.items()
            if all(
                not wanted or not values.get(name, frozenset()).isdisjoint(map(fold, wanted))
                for name, wanted in rule.match.options.items()
            )
        )
