"""The fate of each run of a module that two matrices share, worked out once for like modules."""

from collections.abc import Iterator
from itertools import repeat
from operator import attrgetter
from typing import Literal, NamedTuple

from benchmarks.matrix.cache import Memo
from benchmarks.matrix.expansion import Batch
from benchmarks.matrix.holes import Holes
from benchmarks.matrix.modules import Module
from benchmarks.matrix.placements import Group, Placement

Verdict = Literal["added", "removed", "changed"]

_Half = tuple[bytes, Holes]
"""The placement's half of a run's fingerprint: its digest, and the holes that it leaves."""

_PAIRINGS_KEPT = 250_000


class _Part(NamedTuple):
    """Runs that share a fate.

    `old` and `new` number the module's batch that has them, or are None where that side lacks them.
    """

    old: int | None
    new: int | None
    holes: Holes | None
    """None where the placements differ. Else all depends on what the module puts in these."""
    group: Group


class Pairing:
    def __init__(self) -> None:
        self._parts: dict[object, list[_Part]] = {}
        self._room = _PAIRINGS_KEPT
        self._first_of_shape: dict[object, Module] = {}
        self._halves = Memo(_half, _PAIRINGS_KEPT)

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
            parts = list(self._split(old, new, redefined))
            self._room -= sum(len(group) for _, group in old + new)
            if self._room > 0:
                self._parts[key] = parts
        for part in parts:
            if part.new is None:
                yield "removed", Batch(old[part.old or 0].module, part.group)
                continue
            module = new[part.new].module
            if part.old is None:
                yield "added", Batch(module, part.group)
            elif part.holes is None or (
                module.definition.shares(part.holes)
                != old[part.old].module.definition.shares(part.holes)
            ):
                yield "changed", Batch(module, part.group)

    def _split(self, old: list[Batch], new: list[Batch], redefined: bool) -> Iterator[_Part]:
        in_old, in_new = _batch_numbers(old), _batch_numbers(new)
        old_halves: dict[bytes, _Half] = {}
        for number, (module, group) in enumerate(old):
            for later, part in group.split(map(in_new.get, group.id_tails)).items():
                if later is None:
                    yield _Part(number, None, None, part)
                elif not redefined:
                    old_halves.update(self._halves_by_tail(module, part))
        for number, (module, group) in enumerate(new):
            for earlier, part in group.split(map(in_old.get, group.id_tails)).items():
                if earlier is None or redefined:
                    yield _Part(earlier, number, None, part)
                    continue
                halves = self._halves_by_tail(module, part)
                labels = [half[1] if half == old_halves[tail] else None for tail, half in halves]
                yield from (_Part(earlier, number, *item) for item in part.split(labels).items())

    def _halves_by_tail(self, module: Module, group: Group) -> Iterator[tuple[bytes, _Half]]:
        shape = module.build.catalog, module.definition.shape
        first = self._first_of_shape.setdefault(shape, module)
        keys = zip(repeat(first), group.placements, map(attrgetter("extra_flags"), group.effects))
        return zip(group.id_tails, map(self._halves.__getitem__, keys), strict=True)


def _half(key: tuple[Module, Placement, tuple[str, ...]]) -> _Half:
    module, placement, flags = key
    execution = placement.fill(module, flags)
    return execution.digest, execution.holes


def _batch_numbers(batches: list[Batch]) -> dict[bytes, int]:
    """By the ID tail of each placement."""
    numbers: dict[bytes, int] = {}
    for number, (_, group) in enumerate(batches):
        numbers |= dict.fromkeys(group.id_tails, number)
    return numbers
