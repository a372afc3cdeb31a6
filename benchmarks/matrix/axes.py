"""The ways to choose a value for every axis. A few axes make very many, so they are streamed."""

from collections.abc import Iterable, Iterator

import msgspec

from benchmarks.matrix.cache import StreamMemo
from benchmarks.matrix.ids import id_tail
from benchmarks.matrix.matching import MatchedOptions, Matching
from benchmarks.matrix.placements import AxisValues
from benchmarks.matrix.stages import options_of
from catalog.core.entries import Axis, AxisValue

MaskedAxis = tuple[Axis, list[tuple[AxisValue | None, int]]]
"""An axis and each of its values with its mask. None stands for the default."""

_CHOICES_KEPT = 20_000


class Choice(msgspec.Struct, gc=False):
    """Values for some of the axes, and what they add to a placement."""

    values: AxisValues = ()
    id_tail: bytes = b""
    options: MatchedOptions = ()
    mask: int = -1

    def joined(self, later: "Choice") -> "Choice":
        return Choice(
            self.values + later.values,
            self.id_tail + later.id_tail,
            self.options + later.options,
            self.mask & later.mask,
        )


class Choices:
    """Pairs each choice for the first half of the axes with each for the second.

    The halves have few choices, and are kept. So a whole one costs one step, not one for each axis.
    """

    def __init__(self, axes: list[MaskedAxis], matching: Matching) -> None:
        self._axes, self._all, self._matching = axes, range(len(axes)), matching
        self._known = StreamMemo(self._choose, lambda choice: 1, _CHOICES_KEPT)

    def within(self, blocks: int) -> Iterable[Choice]:
        """Those that one of these blocks takes, with the last axis changing fastest."""
        return self._known[self._all, blocks]

    def _choose(self, key: tuple[range, int]) -> Iterator[Choice]:
        axes, blocks = key
        if not axes:
            yield from [Choice()] if blocks else []
        elif len(axes) == 1:
            axis, values = self._axes[axes[0]]
            yield from (self._one(axis, value, mask) for value, mask in values if mask & blocks)
        else:
            half = len(axes) // 2
            for first in self._known[axes[:half], blocks]:
                yield from map(first.joined, self._known[axes[half:], blocks & first.mask])

    def _one(self, axis: Axis, value: AxisValue | None, mask: int) -> Choice:
        if value is None:
            return Choice(mask=mask)
        options = self._matching.matched_options(options_of(value))
        return Choice(((axis, value),), id_tail((axis.position, value)), options, mask)
