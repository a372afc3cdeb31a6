"""Stand-ins for a module's values, so that a placement is filled once for all modules.

A hole is a name between two characters that no entry can hold. It passes through templates and
encoders like any other text, and each module's value is poured in at the very end.
"""

import re
from functools import lru_cache
from typing import Any
from urllib.parse import quote

import orjson

OPEN, CLOSE = "\ufffe", "\uffff"
HOLE = re.compile(f"{OPEN}(.*?){CLOSE}".encode())

Holes = bytes
"""The names of the holes in a text, in order and joined by spaces."""


def hole(name: str) -> str:
    return f"{OPEN}{name}{CLOSE}"


def holes_in(encoded: bytes) -> Holes:
    return b" ".join(HOLE.findall(encoded))


class Masked:
    """Values with each text swapped for a hole. Only their structure and emptiness remain."""

    __slots__ = ("shape", "texts", "values")

    def __init__(self, values: dict[str, Any]) -> None:
        self.texts: dict[bytes, str] = {}
        """What belongs in each hole."""
        self.values = {name: self._mask(name, value) for name, value in values.items()}
        self.shape = orjson.dumps(self.values)
        """Equal for modules that fill a placement alike, but for what goes in the holes."""

    def _mask(self, name: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._mask(f"{name}.{len(key)}.{key}", value[key]) for key in value}
        if not isinstance(value, str):
            return tuple([self._mask(f"{name}[{index}]", item) for index, item in enumerate(value)])
        if not value:
            return ""
        key, stand_in = _named(name)
        self.texts[key] = value
        return stand_in


@lru_cache(maxsize=4096)
def _named(name: str) -> tuple[bytes, str]:
    plain = quote(name, safe="[]")  # Leaves nothing that an encoder would escape.
    return plain.encode(), hole(plain)
