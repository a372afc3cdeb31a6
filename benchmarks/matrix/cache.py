"""Caches with a ceiling, so that memory follows the catalog and not the number of runs."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """`memo[key]` is `compute(key)`.

    Once full it keeps what it has: expansion goes round in cycles, which would evict every
    entry of a least-recently-used cache just before its next use.
    """

    def __init__(self, compute: Callable[[K], V], room: int = 50_000) -> None:
        self.compute, self.room = compute, room

    def __missing__(self, key: K) -> V:
        value = self.compute(key)
        if len(self) < self.room:
            self[key] = value
        return value


class Recent(dict[K, V]):
    """Starts afresh once full, for keys that are asked for many times in a row and then no more."""

    def __init__(self, room: int) -> None:
        self.room, self._used = room, 0

    def keep(self, key: K, value: V, weight: int = 1) -> V:
        if self._used + weight > self.room:
            self.clear()
            self._used = 0
        self._used += weight
        self[key] = value
        return value


class StreamMemo(dict[K, Iterable[V]]):
    """A memo of streams, which keeps a stream once it has been read whole, if it fits."""

    def __init__(
        self, produce: Callable[[K], Iterable[V]], weigh: Callable[[V], int], room: int = 250_000
    ) -> None:
        self.produce, self.weigh, self.room = produce, weigh, room

    def __missing__(self, key: K) -> Iterator[V]:
        kept, weight = [], 1
        for item in self.produce(key):
            weight += self.weigh(item)
            if weight <= self.room:
                kept.append(item)
            yield item
        if weight <= self.room and key not in self:
            self[key] = kept
            self.room -= weight
