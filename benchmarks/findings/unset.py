"""Placeholders that are not optional, as bits: a run leaves one unset if all its entries agree."""

from collections import defaultdict
from collections.abc import Iterator

from benchmarks.matrix.cache import Memo
from benchmarks.matrix.matching import Matching
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.placements import Placement
from benchmarks.matrix.templates import Scope
from benchmarks.matrix.uses import Use, placeholder_uses
from catalog.core.entries import AxisValue, Entry
from catalog.core.frozen import Catalog
from catalog.core.placeholders import KIND_OF_ROOT, Placeholder

_ROOT_OF_KIND = {kind: root for root, kind in KIND_OF_ROOT.items()}


class Suspects:
    def __init__(self, catalog: Catalog, matching: Matching) -> None:
        self._catalog = catalog
        self._uses = [
            use
            for use in catalog.derive(placeholder_uses)
            if not (use.placeholder.optional or use.placeholder.gives_flags)
        ]
        self.open = (1 << len(self._uses)) - 1
        """Those for which no run has been found yet."""
        self._owned: dict[str, int] = defaultdict(int)
        self._owned_in: dict[str, int] = defaultdict(int)
        self._conditions: dict[str, dict[Placeholder, int]] = defaultdict(lambda: defaultdict(int))
        for position, use in enumerate(self._uses):
            self._owned[use.owner.id] |= 1 << position
            self._owned_in[_ROOT_OF_KIND.get(type(use.owner), "rule")] |= 1 << position
            for placeholder in (use.placeholder, *use.guards):
                self._conditions[placeholder.root][placeholder] |= 1 << position
        self._masks: dict[object, int] = {}
        self._placements: dict[bytes, int] = {}
        self._matching = matching
        self._of_rules: Memo[int, int] = Memo(
            lambda mask: (
                ~self._owned_in["rule"]
                | sum(self._owned[rule.id] for rule in matching.rules_in(mask))
            )
        )

    def of_source(self, source: Source) -> int:
        return self._mask("model", source.model) & self._mask("import", source.config)

    def of_build(self, build: Build) -> int:
        mask = self._mask("compile", build.config) & self._mask("backend", build.backend)
        return mask & self._mask("toolchain", build.toolchain)

    def of_placement(self, item: Placement, module_mask: int) -> int:
        if (mask := self._placements.get(item.id_tail)) is None:
            mask = self._mask("execution", item.execution) & self._mask("device", item.device)
            mask &= self._mask("input", item.input) & self._mask("axes", *(v for _, v in item.axes))
            self._placements[item.id_tail] = mask
        if self._owned_in["rule"]:
            mask &= self._of_rules[module_mask & item.mask & self._matching.rule_bits]
        return mask

    def close(self, bits: int) -> Iterator[tuple[int, Use]]:
        self.open &= ~bits
        while bits:
            bit = bits & -bits
            yield bit, self._uses[bit.bit_length() - 1]
            bits ^= bit

    def _mask(self, root: str, *members: Entry | None) -> int:
        key = (root, *[entry.id for entry in members if entry])
        if (mask := self._masks.get(key)) is None:
            values = [entry for entry in members if isinstance(entry, AxisValue)]
            scope = Scope(self._catalog, {root: next(iter(members), None)}, axis_values=values)
            mask = ~self._owned_in[root] | sum(self._owned.get(owner, 0) for owner in key[1:])
            for placeholder, bits in self._conditions[root].items():
                value = scope.value(placeholder)
                # An empty list is spliced in as no argument, which is what a list is for.
                if not (value if placeholder.optional else value == ""):
                    mask &= ~bits
            self._masks[key] = mask
        return mask
