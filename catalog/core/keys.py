"""Keys, the primary keys and IDs derived from them, and the form in which names are compared."""

import hashlib
import re
import unicodedata
import uuid
from collections.abc import Iterable

TRANSPARENT_KEY = "00000000-0000-0000-0000-000000000000"
UUID_LENGTH = len(TRANSPARENT_KEY)

_KEY = re.compile(r"([0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12})(-[^\s:]+)?")
_NAMED_ENTRIES = uuid.UUID("6f1d2c0e-53b7-4a89-9c64-0b8e7a41d5f3")


def as_key(text: str) -> str | None:
    """The key that the text spells, with its UUID in lower case, or None if it is no key."""
    match = _KEY.fullmatch(text)
    return match[1].lower() + (match[2] or "") if match else None


def new_key() -> str:
    return str(uuid.uuid4())


def id_of_key(key: str) -> str:
    """A variant's primary key is derived from its key, so that two installations agree."""
    stem, suffix = key[:UUID_LENGTH], key[UUID_LENGTH:]
    return str(uuid.uuid5(uuid.UUID(stem), suffix)) if suffix else stem


def id_of_name(section: str, scope: tuple[str, ...], name: str) -> str:
    """The primary key that an entry without a key is born with, the same in every installation."""
    return str(uuid.uuid5(_NAMED_ENTRIES, "\n".join((section, *scope, fold(name)))))


def composite_id(keys: Iterable[str]) -> str:
    """Transparent keys are left out, so that a dimension added later changes no existing ID.

    These are IREE's IDs, bit for bit, and a stored format: never change them.
    """
    return hashlib.sha256(numbered(enumerate(keys)).encode()).hexdigest()


def numbered(keys: Iterable[tuple[int, str]]) -> str:
    """The text that is hashed."""
    return ":".join([f"{position}-{key}" for position, key in keys if key != TRANSPARENT_KEY])


def fold(name: str) -> str:
    """Names match whatever their case, and however their accents and spaces are encoded."""
    return unicodedata.normalize("NFC", name).replace("\N{NO-BREAK SPACE}", " ").casefold()
