"""Composite IDs of entries, of typed keys, and of many runs at once."""

import hashlib
import re
from binascii import hexlify
from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import add

from catalog.core.entries import KeyedEntry
from catalog.core.keys import TRANSPARENT_KEY, composite_id, numbered
from catalog.core.problems import BenchgridError

HEAD = b"0-"
"""What stands before the first key in the hashed text."""

_LOOKS_LIKE_A_POSITION = re.compile(r":[0-9]+-")
_digest = type(hashlib.sha256()).digest


def checked_composite_id(keys: Sequence[str]) -> str:
    """The ID of keys that a user typed, unless another list of keys could give the same."""
    for position, key in enumerate(keys):
        if found := _LOOKS_LIKE_A_POSITION.search(key):
            raise BenchgridError(
                f"Key {position} holds {found[0]!r}, so a different list of keys could hash alike."
            )
    try:
        return composite_id(keys)
    except UnicodeEncodeError:
        raise BenchgridError("The keys are not valid Unicode text.") from None


def key_of(entry: KeyedEntry | None) -> str:
    """A stage that is left out counts as the transparent key."""
    return entry.key if entry else TRANSPARENT_KEY


def id_tail(*parts: tuple[int, KeyedEntry | None]) -> bytes:
    """What entries at these positions add to the hashed text. Tails can be joined end to end."""
    text = numbered((position, key_of(entry)) for position, entry in parts)
    return f":{text}".encode() if text else b""


def in_bulk(heads: Iterable[bytes], tails: Iterable[bytes]) -> list[bytes]:
    """`composite_id` for many lists of keys, each given as `HEAD` and its first key, and a tail."""
    return list(map(hexlify, map(_digest, map(hashlib.sha256, map(add, heads, tails)))))


def ids_with_tails(first_key: str, tails: Iterable[bytes]) -> list[str]:
    return list(map(bytes.decode, in_bulk(repeat(HEAD + first_key.encode()), tails)))
