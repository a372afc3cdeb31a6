"""Composite IDs. They are IREE's, bit for bit, and a stored format: never change them."""

import hashlib
import re
from collections.abc import Iterable, Sequence

from catalog.core.entries import KeyedEntry
from catalog.core.keys import TRANSPARENT_KEY
from catalog.core.problems import BenchgridError

_LOOKS_LIKE_A_POSITION = re.compile(r":[0-9]+-")


def composite_id(keys: Iterable[str]) -> str:
    """Transparent keys are left out, so that a dimension added later changes no existing ID."""
    return hashlib.sha256(numbered(enumerate(keys)).encode()).hexdigest()


def numbered(keys: Iterable[tuple[int, str]]) -> str:
    """The text that is hashed."""
    return ":".join([f"{position}-{key}" for position, key in keys if key != TRANSPARENT_KEY])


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
