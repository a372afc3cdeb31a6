"""Composite IDs of entries, of typed keys, and of many runs at once."""

import hashlib
import re
from collections.abc import Iterable, Sequence

from catalog.core.entries import KeyedEntry
from catalog.core.keys import TRANSPARENT_KEY, composite_id, numbered
from catalog.core.problems import BenchgridError

_LOOKS_LIKE_A_POSITION = re.compile(r":[0-9]+-")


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


def id_tail(keys: Iterable[tuple[int, str]]) -> bytes:
    """What follows the first key in the hashed text."""
    text = numbered(keys)
    return f":{text}".encode() if text else b""


def ids_with_tails(first_key: str, tails: Iterable[bytes]) -> list[str]:
    """`composite_id` for many lists that start with the same key."""
    head = f"0-{first_key}".encode()
    sha256 = hashlib.sha256
    return [sha256(head + tail).hexdigest() for tail in tails]
