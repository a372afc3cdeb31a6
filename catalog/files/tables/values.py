"""A field's value in one cell. Lists and maps are written plainly where that reads back alike."""

import re
import shlex
from contextlib import suppress
from typing import Any

import orjson

from catalog.core import shapes
from catalog.core.problems import BenchgridError
from catalog.core.references import RefList
from catalog.core.shapes import Field, MisfitError
from catalog.files import syntax
from catalog.files.source import Source

_COMPOUND = (shapes.ListOf, shapes.MapOf, shapes.Runner)
_ITEM = re.compile(r"(?:\[[^\[\]]*\]|\([^()]*\)|[^,;|\r\n])+")
_NEXT_PAIR = re.compile(r"[\r\n]+|[,;](?=\s*[\w.-]+\s?(?:=|: ))")
_PAIR = re.compile(r"(.+?)(?:=|: )(.*)")


def read_cell(field: Field, text: str) -> Any:
    """The cell as a document has it. Raises MisfitError where it could mean two things."""
    shape, text = field.shape, text.strip()
    if field.name.endswith("version") and re.fullmatch(r"\d+,\d+", text):
        raise MisfitError(f"{text} looks like a number with a decimal comma. Write it with a point")
    if not text or not isinstance(shape, _COMPOUND):
        return text
    ends = text[0] + text[-1]
    if ends in ("[]", "{}") or (ends == '""' and isinstance(shape, shapes.Runner)):
        return _bracketed(text)
    if isinstance(shape, shapes.MapOf) or (isinstance(shape, shapes.OpList) and _PAIR.match(text)):
        return _pairs(text)
    if isinstance(shape, shapes.ListOf) and type(shape.item) is shapes.Verbatim:
        return _arguments(text)
    items = [item for part in _ITEM.findall(text) if (item := part.strip())]
    if isinstance(shape, shapes.Runner):
        return items[0] if len(items) == 1 else items
    if isinstance(shape.item, shapes.Integer):
        return [number for item in items for number in item.split()]
    named = isinstance(shape, RefList) or field.name == "aliases"
    spaced = len(items) == 1 and not named and re.search(r"\w\s+\w", text)
    if spaced or (field.name == "inputs" and any(item.isdecimal() for item in items[1:])):
        raise _ambiguous(text, "a, b")
    return items


def write_cell(field: Field, value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if value in (None, "", [], {}):
        return ""
    if not isinstance(field.shape, _COMPOUND):
        return str(value)
    plain = _plain(field, value)
    numbers = isinstance(value, list) and isinstance(value[0], int)
    with suppress(MisfitError):
        if numbers or (plain.isprintable() and read_cell(field, plain) == value):
            return plain
    return orjson.dumps(value).decode()


def _plain(field: Field, value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return "; ".join(f"{name}={item}" for name, item in value.items())
    if type(getattr(field.shape, "item", None)) is shapes.Verbatim:
        return " ".join(shlex.quote(flag) if re.search(r"\s|^$", flag) else flag for flag in value)
    return ", ".join(map(str, value))


def _bracketed(text: str) -> Any:
    for name in ("cell.json", "cell.yaml"):
        with suppress(BenchgridError):
            return syntax.parse(Source(name, text.encode(errors="replace")))
    raise MisfitError('starts like JSON, but is not. Write ["a", "b"] or {"name": "value"}')


def _pairs(text: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for part in filter(str.strip, _NEXT_PAIR.split(text.rstrip(";"))):
        if not (pair := _PAIR.fullmatch(part.strip())):
            raise MisfitError(f"expected name=value; name=value, found {part[:80]!r}")
        if (name := pair[1].strip()) in pairs:
            raise MisfitError(f"{name!r} is given twice")
        if re.search(r"\s[\w.-]+=", pair[2]):
            raise _ambiguous(part, "a=1; b=2", {name: pair[2]})
        pairs[name] = pair[2].strip()
    return pairs


def _arguments(text: str) -> list[str]:
    """Split as a shell does, but a backslash stays: it is more likely part of a Windows path."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    lexer.whitespace += "\N{NO-BREAK SPACE}"
    try:
        words = list(lexer)
    except ValueError:
        raise MisfitError("has a quote that is not closed") from None
    if re.search(r"[;|]-|[\N{EN DASH}\N{EM DASH}“”]", text):
        raise MisfitError(
            "holds ';-', '|-', or a dash or quote that autocorrection put in. Separate flags with "
            'spaces, or write them as ["-a", "-b"] to have them exactly so'
        )
    # `-a, -b` is a list of two flags, neither of which ends in a comma.
    listed = [word.startswith("-") for word in words[1:]] + [False]
    return [w.rstrip(",;") if ends else w for w, ends in zip(words, listed, strict=True)]


def _ambiguous(text: str, several: str, one: Any = None) -> MisfitError:
    exact = orjson.dumps(one or [text[:80]]).decode()
    return MisfitError(f"may be one item or several. Write {exact} for one, or {several} for two")
