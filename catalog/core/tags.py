"""A selector's tag that no entry has: a typing error, or a tag that is still to be given."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from catalog.core.entries import AxisValue, Entry, Kind, Rule, Suite
from catalog.core.keys import fold
from catalog.core.problems import suggest
from catalog.core.references import TAG_PREFIX, Selector
from catalog.core.shapes import fields_of

if TYPE_CHECKING:
    from catalog.core.frozen import Catalog

Scope = tuple[str, ...] | None

_COMPARED_LETTERS = 40
_LONG_WORD = re.compile(r"[^\W\d_]{5,}")
_NOTES = 10


class Tags:
    """The tags of one kind of entry, or of the values of one axis. `Catalog.tags` keeps them."""

    def __init__(self, catalog: Catalog, kind: Kind, scope: Scope) -> None:
        self._catalog, self._of = catalog, (kind, scope)
        entries = [e for e in catalog.table(kind).by_id.values() if scope in (None, e.scope)]
        self.active = set(map(fold, {tag for e in entries if e.active for tag in e.tags}))
        self.known = self.active | {fold(tag) for e in entries if not e.active for tag in e.tags}

    def mistyped_for(self, tag: str) -> str | None:
        """If no entry has this tag, one that is a slip of the finger away from it."""
        if fold(tag) in self.known:
            return None
        return next(filter(None, map(self._by_slip.get, (*_slips(tag), *_swaps(tag)))), None)

    def is_selected(self, tag: str) -> bool:
        """Whether a suite or rule already names the tag, which may outlive its last entry."""
        return fold(tag) in self._selected

    @cached_property
    def _by_slip(self) -> dict[str, str]:
        return {slip: tag for tag in sorted(self.known, reverse=True) for slip in _slips(tag)}

    @cached_property
    def _selected(self) -> set[str]:
        uses = self._catalog.derive(_uses)
        return {fold(use.tag) for use in uses if (use.kind, use.scope) == self._of}


def _slips(tag: str) -> list[str]:
    """Two tags share one of these if a letter within a long word was added, dropped or changed.

    Any other difference tends to be meant: `int4` and `int8`, `bf16` and `fp16`, `cpu` and `npu`,
    `float16` and `bfloat16`, `rack-a` and `rack-b`.
    """
    text = fold(tag)[:_COMPARED_LETTERS]
    places = (
        at for word in _LONG_WORD.finditer(text) for at in range(word.start() + 1, word.end())
    )
    return [_bare(text), *(_bare(text[:at] + text[at + 1 :]) for at in places)]


def _swaps(tag: str) -> list[str]:
    """The tag with two neighbouring letters exchanged, which is a slip in a short word too."""
    text = _bare(fold(tag)[:_COMPARED_LETTERS])
    pairs = ((at, text[at : at + 2]) for at in range(1, len(text) - 1))
    return [text[:at] + pair[::-1] + text[at + 2 :] for at, pair in pairs if pair.isalpha()]


def _bare(text: str) -> str:
    """Without separators, except between digits: `1.10` is not `11.0`."""
    return re.sub(r"(?<!\d)[\s_.:/-]|[\s_.:/-](?!\d)", "", text)


class TagUse(NamedTuple):
    owner: Entry
    kind: Kind
    scope: Scope
    tag: str

    def complaint(self, catalog: Catalog, *, suggesting: bool = True) -> str:
        """What is said of the owner if the tag is idle."""
        known = catalog.tags(self.kind, self.scope).active if suggesting else ()
        near = suggest(self.tag, sorted(known))
        return f"selects {TAG_PREFIX + self.tag!r}, which no {self.kind.noun} has.{near}"


def idle_tags(catalog: Catalog) -> list[TagUse]:
    """Where a suite or rule names a tag that selects nothing."""
    uses = catalog.derive(_uses)
    return [use for use in uses if fold(use.tag) not in catalog.tags(use.kind, use.scope).active]


def newly_idle(before: Catalog, after: Catalog) -> list[str]:
    """Notes on the tags that an edit leaves without an entry, or is the first to name."""
    if not (idle := idle_tags(after)):
        return []
    known = {(use.owner.id, use.kind, use.tag) for use in idle_tags(before)}
    new = [use for use in idle if (use.owner.id, use.kind, use.tag) not in known]
    notes = [f"The {u.owner.noun} {u.owner.name!r} {u.complaint(after)}" for u in new[:_NOTES]]
    rest = len(new) - len(notes)
    return [*notes, f"`check_catalog` lists {rest:,} more such tags."] if rest else notes


def _uses(catalog: Catalog) -> list[TagUse]:
    uses = {
        (owner.id, kind, scope, choice): TagUse(owner, kind, scope, choice[len(TAG_PREFIX) :])
        for owner, kind, scope, selector in _selectors(catalog)
        for choice in selector
        if choice.startswith(TAG_PREFIX)
    }
    return list(uses.values())


def _selectors(catalog: Catalog) -> Iterator[tuple[Entry, Kind, Scope, tuple[str, ...]]]:
    blocks = ((suite, block) for suite in catalog.active(Suite) for block in suite.blocks)
    for owner, selectors in (*blocks, *((rule, rule.match) for rule in catalog.active(Rule))):
        for field in fields_of(type(selectors)).values():
            if isinstance(field.shape, Selector):
                yield owner, field.shape.item.kind, None, getattr(selectors, field.attribute)
        for axis, values in selectors.axes.items():
            yield owner, AxisValue, (axis,), values
