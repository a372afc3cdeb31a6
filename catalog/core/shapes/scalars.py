"""Single values. Files hand every scalar over as text; the API may send numbers and booleans."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from catalog.core.keys import TRANSPARENT_KEY, as_key, fold
from catalog.core.problems import suggest
from catalog.core.shapes.base import MisfitError, Schema, Shape, unexpected

if TYPE_CHECKING:
    from catalog.core.frozen import Catalog

# PostgreSQL stores no NUL, UTF-8 has no surrogates, and exports use the last two as markers.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff\ufffe\uffff]")
_LARGEST_INTEGER = 2**31 - 1


class Verbatim(Shape):
    """Text that is kept exactly, such as a flag or the content of a file."""

    max_length = 100_000

    def read(self, value: Any, catalog: Catalog) -> str:
        if not isinstance(value, str):
            if not isinstance(value, int | float):
                raise unexpected(value, "text")
            value = str(value).lower()
        if len(value) > self.max_length:
            raise MisfitError(
                f"is {len(value):,} characters long; the limit is {self.max_length:,}"
            )
        if bad := _UNSTORABLE.search(value):
            raise MisfitError(f"holds the character U+{ord(bad[0]):04X}, which is not text")
        return self.clean(value)

    def clean(self, text: str) -> str:
        return text

    def schema(self) -> Schema:
        return {"type": "string", "maxLength": self.max_length}


class Value(Verbatim):
    """Trimmed text that is often a number, such as the value of an option."""

    max_length = 4096

    def clean(self, text: str) -> str:
        return text.strip()


class Text(Value):
    def read(self, value: Any, catalog: Catalog) -> str:
        if isinstance(value, float):
            raise MisfitError(f"is the number {value}. Put quotes around it, or 1.10 would be 1.1")
        return super().read(value, catalog)


class Prose(Text):
    max_length = 20_000

    def clean(self, text: str) -> str:
        return text.replace("\r\n", "\n").strip()


class Name(Text):
    max_length = 255

    def clean(self, text: str) -> str:
        name = text.strip().replace("\N{NO-BREAK SPACE}", " ")
        if not name:
            raise MisfitError("must not be empty")
        if name == "*" or name[:4].lower() == "tag:":
            raise MisfitError(f"{name!r} would read as a selector; choose another name")
        return name


class Key(Text):
    max_length = 255

    def clean(self, text: str) -> str:
        key = as_key(text.strip())
        if key is None:
            raise MisfitError(
                f"{text!r} is not a key: a UUID, alone or with a '-suffix' "
                "that holds no ':' or white space"
            )
        if key == TRANSPARENT_KEY:
            raise MisfitError("the transparent key cannot name an entry")
        return key


class Pattern(Text):
    pattern: str
    expected: str

    def clean(self, text: str) -> str:
        if not re.fullmatch(self.pattern, text.strip()):
            raise unexpected(text, self.expected)
        return text.strip()


class Vocabulary(Pattern):
    max_length = 64
    pattern = r"[a-z][a-z0-9_]*"
    expected = "a vocabulary's name in letters, digits and '_', such as device_kind"

    def clean(self, text: str) -> str:
        return super().clean(re.sub(r"[ -]", "_", text.strip().lower()))


class Checksum(Pattern):
    pattern = r"[0-9a-f]{64}"
    expected = "a SHA-256 checksum of 64 hex digits"

    def clean(self, text: str) -> str:
        return super().clean(text.strip().lower().removeprefix("sha256:"))


class Link(Pattern):
    pattern = r"(?i)https?://\S+"
    expected = "an http or https URL"


class Variable(Pattern):
    pattern = r"[A-Za-z_][A-Za-z0-9_]*"
    expected = "the name of an environment variable"


class FileName(Pattern):
    """A path that cannot leave the folder it is joined to."""

    max_length = 255
    pattern = r"(?!(.*/)?\.+(/|$))[\w.+ -]+(/[\w.+ -]+)*"
    expected = "a relative path in letters, digits and '._+-/', without '..'"


class Choice(Text):
    def __init__(self, *choices: str) -> None:
        self.choices = choices

    def clean(self, text: str) -> str:
        choice = fold(text.strip())
        if choice not in self.choices:
            raise MisfitError(f"unknown value {text!r}.{suggest(text, self.choices)}")
        return choice

    def schema(self) -> Schema:
        return {"type": "string", "enum": list(self.choices)}


class Boolean(Shape):
    YES = frozenset({"true", "yes", "y", "on", "1", "x"})
    NO = frozenset({"false", "no", "n", "off", "0"})

    def read(self, value: Any, catalog: Catalog) -> bool:
        word = str(value).strip().lower() if isinstance(value, str | int) else None
        if word in self.YES:
            return True
        if word in self.NO:
            return False
        raise unexpected(value, "true or false")

    def schema(self) -> Schema:
        return {"type": "boolean"}


class Integer(Shape):
    def __init__(self, minimum: int = -_LARGEST_INTEGER, maximum: int = _LARGEST_INTEGER) -> None:
        self.minimum, self.maximum = minimum, maximum

    def read(self, value: Any, catalog: Catalog) -> int:
        number = _whole_number(str(value).strip()) if isinstance(value, str | int | float) else None
        if number is None:
            raise unexpected(value, "a whole number")
        if number < self.minimum:
            raise MisfitError(f"is {number}; the least allowed is {self.minimum}")
        if number > self.maximum:
            raise MisfitError(f"is {number}; the most allowed is {self.maximum}")
        return number

    def schema(self) -> Schema:
        return {"type": "integer", "minimum": self.minimum, "maximum": self.maximum}


def _whole_number(text: str) -> int | None:
    # Spreadsheets write 30 as 30.0 or 3.00E+01, but 1.000 may be a thousand.
    if plain := re.fullmatch(r"([+-]?\d{1,30})(?:[.,]00?)?", text):
        return int(plain[1])
    if not re.fullmatch(r"[+-]?\d(?:[.,]\d{1,20})?[eE]\+?\d{1,2}", text):
        return None
    number = Decimal(text.replace(",", "."))
    if int(number.as_tuple().exponent) > 0:
        raise MisfitError(f"{text} may have been rounded. Write the number with all its digits")
    return int(number) if number == int(number) else None


class Positive(Shape):
    def read(self, value: Any, catalog: Catalog) -> float:
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if isinstance(value, bool) or not 0 < number <= 1e9:
            raise unexpected(value, "a number above 0 and up to 1e9, with '.' as its decimal point")
        return number

    def schema(self) -> Schema:
        return {"type": "number", "minimum": 0, "maximum": 1e9}
