"""How one value of a field differs from another, in few words."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import orjson

from benchmarks.markup import Quote

_ITEMS_SHOWN = 8
_MOST_PAIRS = 400


def differences(path: str, was: Any, now: Any, quote: Quote) -> Iterator[tuple[str, str]]:
    """The path of each innermost part that differs, and what became of it."""
    if isinstance(was, dict) and isinstance(now, dict):
        for name in was | now:
            if was.get(name) != now.get(name):
                yield from differences(f"{path}.{name}", was.get(name), now.get(name), quote)
    elif isinstance(was, list) and isinstance(now, list):
        yield from _list_differences(path, was, now, quote)
    else:
        yield path, _replacement(was, now, quote)


def abridged(items: list[str]) -> list[str]:
    rest = len(items) - _ITEMS_SHOWN
    return [*items[:_ITEMS_SHOWN], f"… and {rest:,} more"] if rest > 1 else items


def _list_differences(
    path: str, was: list[Any], now: list[Any], quote: Quote
) -> Iterator[tuple[str, str]]:
    gone, come = _lacking(was, now), _lacking(now, was)
    if not (gone or come):  # The same items, in another order or number.
        yield path, _replacement(was, now, quote)
    elif len(gone) == len(come) == 1 and not isinstance(come[0], dict | list):
        yield path, _replacement(gone[0], come[0], quote)
    else:
        for before, after in _take_pairs(gone, come):
            yield from differences(f"{path}[{now.index(after)}]", before, after, quote)
        for verb, items in (("loses", gone), ("gains", come)):
            if items:
                shown = [_shown(item, quote) for item in items]
                yield path, f"{verb} {', '.join(abridged(shown))}"


def _take_pairs(gone: list[Any], come: list[Any]) -> Iterator[tuple[Any, Any]]:
    """Takes out the blocks or commands that look like two versions of one."""
    nested = all(isinstance(item, dict | list) for item in gone + come)
    if not nested or len(gone) * len(come) > _MOST_PAIRS:
        return
    for was, now in sorted(product(gone, come), key=_likeness, reverse=True):
        if was in gone and now in come:
            gone.remove(was)
            come.remove(now)
            yield was, now


def _likeness(pair: tuple[Any, Any]) -> float:
    """The share of their texts that both have."""
    was, now = (set(orjson.dumps(item).split(b'"')) for item in pair)
    return len(was & now) / len(was | now)


def _replacement(was: Any, now: Any, quote: Quote) -> str:
    return f"{_shown(was, quote)} → {_shown(now, quote)}"


def _shown(value: Any, quote: Quote) -> str:
    if value in (None, "", [], {}):
        return "nothing"
    if isinstance(value, dict):
        return quote("; ".join(f"{name}: {_first_items(item)}" for name, item in value.items()))
    return quote(value if isinstance(value, str) else orjson.dumps(value).decode())


def _first_items(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value[:2])) + (f" +{len(value) - 2}" if len(value) > 2 else "")
    return str(value)


def _lacking(items: list[Any], others: list[Any]) -> list[Any]:
    known = set(map(orjson.dumps, others))
    return [item for item in items if orjson.dumps(item) not in known]
