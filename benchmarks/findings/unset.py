"""Finding the required placeholders that some run leaves unset, without filling any run.

Each use of such a placeholder has a bit. An entry clears the bits that it rules out: because it
sets the placeholder, because it leaves unset an optional one that takes the argument away, or
because the template belongs to another entry of its kind. A bit that is left in the intersection
of a run's entries is unset in that run.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_

from benchmarks.matrix.cache import Memo
from benchmarks.matrix.matching import Matching
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.templates import Scope
from benchmarks.matrix.uses import Use, placeholder_uses
from catalog.core.entries import AxisValue, Entry
from catalog.core.frozen import Catalog
from catalog.core.placeholders import KIND_OF_ROOT, Placeholder

_ROOT_OF_KIND = {kind: root for root, kind in KIND_OF_ROOT.items()}


class Suspects:
    """`of_source`, `of_build` and `of_group` give the bits that each part of a run leaves."""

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
        """The uses in each entry's templates, by its ID."""
        self._owned_in: dict[str, int] = defaultdict(int)
        """The same for all entries of a kind, by its root."""
        self._conditions: dict[str, dict[Placeholder, int]] = defaultdict(lambda: defaultdict(int))
        """By root, the uses that depend on whether each placeholder is set."""
        self._compiling = sum(1 << n for n, use in enumerate(self._uses) if use.field == "compile")
        """The uses in compile stages, which a run without a compile config leaves out."""
        for position, use in enumerate(self._uses):
            self._owned[use.owner.id] |= 1 << position
            self._owned_in[_ROOT_OF_KIND.get(type(use.owner), "rule")] |= 1 << position
            for placeholder in (use.placeholder, *use.guards):
                self._conditions[placeholder.root][placeholder] |= 1 << position
        self._masks: dict[object, int] = {}
        self._placements: dict[bytes, int] = {}
        self._matching = matching
        self._of_rules: Memo[int, int] = Memo(
            lambda mask: self._applying("rule", [rule.id for rule in matching.rules_in(mask)])
        )

    def of_source(self, source: Source) -> int:
        return self._mask("model", source.model) & self._mask("import", source.config)

    def of_build(self, build: Build) -> int:
        mask = self._mask("compile", build.config) & self._mask("backend", build.backend)
        mask &= self._mask("toolchain", build.toolchain)
        return mask if build.config else mask & ~self._compiling

    def of_group(self, group: Group) -> int:
        """Those that any of its placements leaves."""
        if (bits := group.cache.get(self)) is None:
            bits = group.cache[self] = reduce(or_, self.of_placements(group))
        return bits

    def of_placements(self, group: Group) -> Iterator[int]:
        return (self._of_placement(item, group.mask) for item in group.placements)

    def _of_placement(self, item: Placement, module_mask: int) -> int:
        if (mask := self._placements.get(item.id_tail)) is None:
            mask = self._mask("execution", item.execution) & self._mask("device", item.device)
            mask &= self._mask("input", item.input) & self._mask("axes", *(v for _, v in item.axes))
            self._placements[item.id_tail] = mask
        if self._owned_in["rule"]:
            mask &= self._of_rules[module_mask & item.mask & self._matching.rule_bits]
        return mask

    def close(self, bits: int) -> Iterator[tuple[int, Use]]:
        """Stops looking for these, and gives each with its bit."""
        self.open &= ~bits
        while bits:
            bit = bits & -bits
            yield bit, self._uses[bit.bit_length() - 1]
            bits ^= bit

    def _applying(self, root: str, entry_ids: Iterable[str]) -> int:
        """Every use but those in the templates of other entries of this kind."""
        return ~self._owned_in[root] | sum(self._owned.get(owner, 0) for owner in entry_ids)

    def _mask(self, root: str, *members: Entry | None) -> int:
        key = (root, *[entry.id for entry in members if entry])
        if (mask := self._masks.get(key)) is None:
            values = [entry for entry in members if isinstance(entry, AxisValue)]
            scope = Scope(self._catalog, {root: next(iter(members), None)}, axis_values=values)
            mask = self._applying(root, key[1:])
            for placeholder, bits in self._conditions[root].items():
                value = scope.value(placeholder)
                # An empty list is spliced in as no argument, which is what a list is for.
                rules_out = not value if placeholder.optional else value != ""
                if rules_out:
                    mask &= ~bits
            self._masks[key] = mask
        return mask
