"""Dealing weighted items into shards, at a cost that follows the shards and not the items.

An item that is heavy beside a shard is a stone. Stones go one by one, heaviest first, to the
lightest shard. The rest is sand: it lies in one long line, which is cut by bisection so that it
levels the shards. No cut is off by more than a grain.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush, heapreplace
from itertools import accumulate, count
from operator import itemgetter
from typing import Any, NamedTuple

_GRAINS_IN_A_SHARD = 25


class Lineup:
    """Items, lightest first, so that its sand is a prefix. Many owners may share one."""

    def __init__(self, weighed: Iterable[tuple[int, Any]]) -> None:
        """Items of equal weight stay in the order given."""
        ordered = sorted(weighed, key=itemgetter(0))
        self.items = list(map(itemgetter(1), ordered))
        self.ends = list(accumulate(map(itemgetter(0), ordered), initial=0))


class Piece(NamedTuple):
    """Neighbours on a lineup, whose weights are multiplied by `factor`."""

    owner: Any
    lineup: Lineup
    factor: int
    start: int
    stop: int

    @classmethod
    def whole(cls, owner: Any, lineup: Lineup, factor: int) -> "Piece":
        return cls(owner, lineup, factor, 0, len(lineup.items))

    @property
    def items(self) -> list[Any]:
        return self.lineup.items[self.start : self.stop]

    @property
    def weight(self) -> int:
        return self.factor * (self.lineup.ends[self.stop] - self.lineup.ends[self.start])

    def between(self, start: int, stop: int) -> "Piece":
        return Piece(self.owner, self.lineup, self.factor, start, stop)

    def first_heavier_than(self, weight: int) -> int:
        ends, most = self.lineup.ends, weight // self.factor
        return bisect_right(range(self.stop), most, self.start, key=lambda i: ends[i + 1] - ends[i])

    def cut_nearest(self, weight: int) -> int:
        """Where to stop for the items before to weigh as near to this as they can."""
        ends = self.lineup.ends
        wanted = ends[self.start] * self.factor + weight
        cut = bisect_left(ends, wanted, self.start, self.stop, key=lambda end: end * self.factor)
        if cut > self.start and (ends[cut - 1] + ends[cut]) * self.factor > 2 * wanted:
            return cut - 1
        return cut


Crush = Callable[[Piece, int], Piece | None]
"""From a stone and the load that its shard would reach: its parts, or None to keep it whole."""


def deal(pieces: list[Piece], shard_count: int, crush: Crush) -> list[list[Piece]]:
    """The pieces of each shard."""
    grain = sum(piece.weight for piece in pieces) // (shard_count * _GRAINS_IN_A_SHARD)
    sand: list[Piece] = []
    stones: list[tuple[int, int, Piece]] = []
    arrivals = count()  # Breaks ties in the heap, where pieces cannot be compared.

    def sift(piece: Piece) -> None:
        first_stone = piece.first_heavier_than(grain)
        if first_stone > piece.start:
            sand.append(piece.between(piece.start, first_stone))
        for position in range(first_stone, piece.stop):
            stone = piece.between(position, position + 1)
            heappush(stones, (-stone.weight, next(arrivals), stone))

    for piece in pieces:
        sift(piece)
    shards: list[list[Piece]] = [[] for _ in range(shard_count)]
    lightest_first = [(0, number) for number in range(shard_count)]
    while stones:
        stone, (load, number) = heappop(stones)[2], lightest_first[0]
        if parts := crush(stone, load + stone.weight):
            sift(parts)
        else:
            shards[number].append(stone)
            heapreplace(lightest_first, (load + stone.weight, number))
    for number, piece in _poured(sand, [load_of(shard) for shard in shards]):
        shards[number].append(piece)
    return shards


def load_of(pieces: Iterable[Piece]) -> int:
    return sum(piece.weight for piece in pieces)


def _poured(sand: list[Piece], loads: list[int]) -> Iterator[tuple[int, Piece]]:
    """Fills the shards in turn up to one level. Yields each shard's number with what it takes."""
    level, waiting, room = _level(loads, load_of(sand)), sand[::-1], 0
    for number, load in enumerate(loads):
        room += max(0, level - load)  # What one cut misses by, the next makes up for.
        while waiting and room > 0 and load < level:
            piece = waiting.pop()
            cut = piece.stop if piece.weight <= room else piece.cut_nearest(room)
            if cut > piece.start:
                taken = piece.between(piece.start, cut)
                room -= taken.weight
                yield number, taken
            if cut < piece.stop:
                waiting.append(piece.between(cut, piece.stop))
                break


def _level(loads: list[int], sand: int) -> int:
    """The lowest level below which the shards have room for all the sand."""
    sums = accumulate(sorted(loads))
    return min(-(-(held + sand) // filled) for filled, held in enumerate(sums, 1))
