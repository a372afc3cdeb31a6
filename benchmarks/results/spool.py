"""A list that is kept on disk, for more items than memory should hold."""

import os
import weakref
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

import msgspec

T = TypeVar("T")

_ITEMS_AT_ONCE = 2000
_BYTES_IN_MEMORY = 2**20


def in_chunks(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while chunk := list(islice(rest, _ITEMS_AT_ONCE)):
        yield chunk


class Spool(Generic[T]):
    """It can be extended, and read any number of times."""

    def __init__(self, kind: type[T], items: Iterable[T] = ()) -> None:
        self._decode = msgspec.msgpack.Decoder(list[kind]).decode  # type: ignore[valid-type]
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._places: list[tuple[int, int]] = []
        self._count = 0
        self.extend(items)

    def extend(self, items: Iterable[T]) -> None:
        for chunk in in_chunks(items):
            start = self._file.seek(0, os.SEEK_END)
            self._places.append((start, self._file.write(msgspec.msgpack.encode(chunk))))
            self._count += len(chunk)

    def chunks(self) -> Iterator[list[T]]:
        for start, size in self._places:
            self._file.seek(start)
            yield self._decode(self._file.read(size))

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self.chunks())

    def __len__(self) -> int:
        return self._count
