"""The fate of each run of a module that two matrices share, worked out once for like modules."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from benchmarks.matrix.expansion import Batch
from benchmarks.matrix.holes import Holes
from benchmarks.matrix.placements import Group

Verdict = Literal["added", "removed", "changed"]

_PAIRINGS_KEPT = 250_000


class _Part(NamedTuple):
    """Runs that share a fate.

    `old` and `new` number the module's batch that has them, or are None where that side lacks them.
    """

    old: int | None
    new: int | None
    holes: Holes | None
    """None where the placements differ. Else all depends on what the module puts in these."""


class Pairing:
    def __init__(self) -> None:
        self._parts: dict[object, dict[_Part, Group]] = {}
        self._halves: dict[object, tuple[bytes, Holes]] = {}
        self._room = _PAIRINGS_KEPT

    def compare(self, old: list[Batch], new: list[Batch]) -> Iterator[tuple[Verdict, Batch]]:
        """The runs that differ between a module's batches in one matrix and in the other."""
        key: object
        # Another module fingerprint changes every run, whatever its placement holds.
        was = [module.definition.fingerprint for module, _ in old]
        if redefined := all(module.definition.fingerprint not in was for module, _ in new):
            key = (len(old), *[group for _, group in old + new])
        else:
            key = (len(old), *[(group, module.definition.shape) for module, group in old + new])
        if (parts := self._parts.get(key)) is None:
            parts = self._split(old, new, redefined)
            self._room -= sum(len(group) for _, group in old + new)
            if self._room > 0:
                self._parts[key] = parts
        for part, group in parts.items():
            if part.new is None:
                yield "removed", Batch(old[part.old or 0].module, group)
                continue
            module = new[part.new].module
            if part.old is None:
                yield "added", Batch(module, group)
            elif part.holes is None or (
                module.definition.shares(part.holes)
                != old[part.old].module.definition.shares(part.holes)
            ):
                yield "changed", Batch(module, group)

    def _split(self, old: list[Batch], new: list[Batch], redefined: bool) -> dict[_Part, Group]:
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
                holes = None
                if not redefined:
                    half = self._half(batch, position)
                    holes = half[1] if half == self._half(old[earlier[0]], earlier[1]) else None
                positions[_Part(earlier[0], number, holes)].append(position)
        for number, position in unmatched.values():
            positions[_Part(number, None, None)].append(position)
        return {
            part: (old[part.old or 0] if part.new is None else new[part.new]).group.pick(chosen)
            for part, chosen in positions.items()
        }

    def _half(self, batch: Batch, position: int) -> tuple[bytes, Holes]:
        """The placement's half of a run's fingerprint: its digest, and the holes that it leaves."""
        module, group = batch
        placement, flags = group.placements[position], group.effects[position].extra_flags
        key = (module.build.catalog, module.definition.shape, placement.id_tail, flags)
        if (half := self._halves.get(key)) is None:
            execution = placement.fill(module, flags)
            half = (execution.digest, execution.holes)
            if len(self._halves) < _PAIRINGS_KEPT:
                self._halves[key] = half
        return half
