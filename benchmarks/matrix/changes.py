"""The runs that one catalog adds, removes and redefines against another.

Modules are compared by fingerprint and groups once for each pair of them, so no run is hashed.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from benchmarks.matrix.expansion import Batch, Matrix
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Source
from benchmarks.matrix.placements import Group
from benchmarks.matrix.selection import Selection
from catalog.core import entries
from catalog.core.frozen import Catalog

Verdict = Literal["added", "removed", "changed"]

# An edit to an entry of these kinds can touch only the runs that have that entry.
_CONFINED = (entries.Model, entries.CompileConfig, entries.ExecutionConfig, entries.Device)
_PAIRINGS_KEPT = 250_000


class Change(NamedTuple):
    verdict: Verdict
    batch: Batch
    """Of the old matrix for removed runs, and else of the new."""


class _Part(NamedTuple):
    """Runs that share a fate. `old` and `new` say which of a module's batches they come from."""

    old: int | None
    new: int | None
    holes: tuple[bytes, ...] | None
    """None where the placements differ. Else all depends on what the module puts in these."""


def changes(old: Matrix, new: Matrix) -> Iterator[Change]:
    confined = _confinement(old.catalog, new.catalog)
    old, new = old.select(confined), new.select(confined)
    pairing = _Pairing()
    olds, news = ({_identity(source): source for source in m.sources} for m in (old, new))
    for identity in news | olds:
        before, after = _by_module(old, olds.get(identity)), _by_module(new, news.get(identity))
        for module in after | before:
            if module not in before:
                yield from (Change("added", batch) for batch in after[module])
            elif module not in after:
                yield from (Change("removed", batch) for batch in before[module])
            else:
                yield from pairing.compare(before[module], after[module])


def _confinement(old: Catalog, new: Catalog) -> Selection:
    edited = [entry for _, entry in (*new.differences(old), *old.differences(new))]
    kinds = {type(entry) for entry in edited} - {entries.Durations}
    if len(kinds) == 1 and kinds <= set(_CONFINED):
        return Selection.of(*(entry for entry in edited if type(entry) in kinds))
    return Selection()


def _identity(source: Source) -> tuple[str, str]:
    return source.model.key, key_of(source.config)


def _by_module(matrix: Matrix, source: Source | None) -> dict[str, list[Batch]]:
    batches = defaultdict(list)
    for batch in matrix.batches_of(source) if source else ():
        batches[key_of(batch.module.build.config)].append(batch)
    return batches


class _Pairing:
    def __init__(self) -> None:
        self._parts: dict[object, dict[_Part, Group]] = {}
        self._halves: dict[object, tuple[str, tuple[bytes, ...]]] = {}
        self._room = _PAIRINGS_KEPT

    def compare(self, old: list[Batch], new: list[Batch]) -> Iterator[Change]:
        key = (len(old), *[(group, module.definition.shape) for module, group in old + new])
        if (parts := self._parts.get(key)) is None:
            parts = self._split(old, new)
            self._room -= sum(len(group) for _, group in old + new)
            if self._room > 0:
                self._parts[key] = parts
        for part, group in parts.items():
            if part.new is None:
                yield Change("removed", Batch(old[part.old or 0].module, group))
                continue
            module = new[part.new].module
            if part.old is None:
                yield Change("added", Batch(module, group))
            elif part.holes is None or (
                module.definition.half(part.holes)
                != old[part.old].module.definition.half(part.holes)
            ):
                yield Change("changed", Batch(module, group))

    def _split(self, old: list[Batch], new: list[Batch]) -> dict[_Part, Group]:
        unmatched = {
            tail: (number, position)
            for number, batch in enumerate(old)
            for position, tail in enumerate(batch.group.id_tails)
        }
        positions: dict[_Part, list[int]] = defaultdict(list)
        for number, batch in enumerate(new):
            for position, tail in enumerate(batch.group.id_tails):
                if (earlier := unmatched.pop(tail, None)) is None:
                    positions[_Part(None, number, None)].append(position)
                    continue
                half = self._half(batch, position)
                same = half == self._half(old[earlier[0]], earlier[1])
                positions[_Part(earlier[0], number, half[1] if same else None)].append(position)
        for number, position in unmatched.values():
            positions[_Part(number, None, None)].append(position)
        return {
            part: (old[part.old or 0] if part.new is None else new[part.new]).group.pick(chosen)
            for part, chosen in positions.items()
        }

    def _half(self, batch: Batch, position: int) -> tuple[str, tuple[bytes, ...]]:
        module, group = batch
        placement, flags = group.placements[position], group.effects[position].extra_flags
        key = (module.build.catalog, module.definition.shape, placement.id_tail, flags)
        if (half := self._halves.get(key)) is None:
            execution = placement.fill(module, flags)
            half = (execution.fingerprint_half, execution.holes)
            if len(self._halves) < _PAIRINGS_KEPT:
                self._halves[key] = half
        return half
