"""Stand-ins for values, so that a stage is filled once for all the runs that share its shape.

A hole is a name between two characters that no entry can hold. It passes through templates and
encoders like any other text, and each one's value is poured in at the very end.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import quote

import orjson

from catalog.core.entries import Stage

T = TypeVar("T")

_OPEN, _CLOSE = "\ufffe", "\uffff"
_OPEN_BYTES, _CLOSE_BYTES = _OPEN.encode(), _CLOSE.encode()
_HOLE = re.compile(_OPEN_BYTES + b"(.*?)" + _CLOSE_BYTES)

Holes = bytes
"""The names of the holes in a text, in order and joined by spaces."""
Values = dict[bytes, bytes]
"""Encoded texts, by the name of the hole that each goes in."""


def hole(name: bytes) -> str:
    return f"{_OPEN}{name.decode()}{_CLOSE}"


def holes_in(stage: Stage) -> Holes:
    encoded = orjson.dumps((stage.commands, stage.env, stage.files), option=orjson.OPT_SORT_KEYS)
    return b" ".join(_HOLE.findall(encoded))


def as_stencil(encoded: bytes) -> bytes:
    """A format string: `stencil % values` is the text with its holes filled."""
    return encoded.replace(b"%", b"%%").replace(_OPEN_BYTES, b"%(").replace(_CLOSE_BYTES, b")b")


def in_json(text: str) -> bytes:
    """The text as it stands between the quotes of a JSON string."""
    return orjson.dumps(text)[1:-1]


class Masked:
    """Values with each text swapped for a hole. Only their structure and emptiness remain."""

    __slots__ = ("shape", "texts", "values")

    def __init__(self, values: dict[str, Any]) -> None:
        self.texts: dict[bytes, str] = {}
        """What belongs in each hole."""
        self.values = {name: self._mask(name, value) for name, value in values.items()}
        self.shape = orjson.dumps(self.values)
        """Equal for values that fill a stage alike, but for what goes in the holes."""

    def encoded(self, escape: Callable[[str], bytes]) -> Values:
        return {name: escape(text) for name, text in self.texts.items()}

    def poured(self, encoded: bytes, escape: Callable[[str], bytes] = in_json) -> bytes:
        """With these texts in their holes. Other holes stay."""
        for name, text in self.texts.items():
            encoded = encoded.replace(_OPEN_BYTES + name + _CLOSE_BYTES, escape(text))
        return encoded

    def poured_into(self, data: T) -> T:
        """The same for plain data."""
        copy: T = orjson.loads(self.poured(orjson.dumps(data)))
        return copy

    def _mask(self, name: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._mask(f"{name}.{len(key)}.{key}", value[key]) for key in value}
        if not isinstance(value, str):
            return tuple([self._mask(f"{name}[{index}]", item) for index, item in enumerate(value)])
        if not value or _OPEN in value:  # A build's flag may hold a hole for a source's value.
            return value
        key, stand_in = _named(name)
        self.texts[key] = value
        return stand_in


@lru_cache(maxsize=4096)
def _named(name: str) -> tuple[bytes, str]:
    plain = quote(name, safe="[]").replace("%", "!").encode()  # Nothing that needs escaping.
    return plain, hole(plain)
