"""Which kinds fit a table, and how people spell them and their columns."""

import re
from functools import cache

from catalog.core import entries
from catalog.core.entries import KINDS, Kind
from catalog.core.problems import NotFoundError, suggest
from catalog.core.shapes import fields_of

_NESTED = (entries.Toolchain, entries.Axis, entries.Suite, entries.Rule, entries.Durations)
FLAT_KINDS = {kind.section: kind for kind in KINDS if kind not in _NESTED}


def flat_kind(text: str) -> Kind:
    for kind in FLAT_KINDS.values():
        if _bare(text) in _spellings(kind):
            return kind
    raise NotFoundError(f"{text[:80]!r} is no kind that fits a table.{suggest(text, FLAT_KINDS)}")


def kind_in_title(title: str) -> Kind | None:
    """The one kind that a sheet's or file's name mentions, as in `Lab devices (2)`."""
    words = re.findall(r"[a-z]+", title.lower())
    phrases = {_bare("".join(words[i : i + n])) for i in range(len(words)) for n in (1, 2)}
    found = [kind for kind in FLAT_KINDS.values() if phrases & _spellings(kind)]
    return found[0] if len(found) == 1 else None


def field_headed(kind: Kind, header: str) -> str | None:
    """`Timeout (minutes)` heads `timeout_minutes`, and `Model name` a model's `name`."""
    readable = len(header) < 100 and not header.startswith("~")
    return _fields_by_header(kind).get(_bare(header)) if readable else None


@cache
def _fields_by_header(kind: Kind) -> dict[str, str]:
    names = list(fields_of(kind))
    if not issubclass(kind, entries.KeyedEntry):
        names.append("id")
    title = "op" if kind is entries.OpCapability else "name"
    noun = "op" if kind is entries.OpCapability else kind.noun
    headers = {noun: title, "name": title, f"{noun} name": title}
    headers |= {f"{noun} {name}": name for name in names} | {name: name for name in names}
    return {_bare(header): name for header, name in headers.items()}


def _spellings(kind: Kind) -> set[str]:
    short = {"op"} if kind is entries.OpCapability else set()
    return {_bare(kind.section), _bare(kind.noun), *short}


def _bare(text: str) -> str:
    """Without case, punctuation or a plural's s."""
    return re.sub(r"[\W_]", "", text.lower()).removesuffix("s")
