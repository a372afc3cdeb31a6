"""A diff's summary for people: as plain text, and as Markdown for a pull request."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import orjson

from benchmarks.markup import COMMENT_BYTES, Quote, code, printable
from catalog.core.entries import KIND_OF_SECTION

_SIGNS = {"added": "+", "removed": "-", "changed": "~"}
_SHOWN = 8
_ID_DIGITS = 12
_MOST_PAIRS = 400


def as_text(summary: dict[str, Any]) -> str:
    lines = [_headline(summary, printable)]
    for cause in summary["causes"]:
        lines += ["", f"{_title(cause, printable)}: {_counts(cause['counts'])}"]
        lines += [f"  {line}" for line in field_lines(cause)]
        lines += [f"    {line}" for line in _run_lines(cause, printable)]
    return "\n".join(lines) + "\n"


def as_markdown(summary: dict[str, Any], limit: int = COMMENT_BYTES) -> str:
    """Within the limit: the runs' names go first, and then the smallest causes."""
    head, causes = f"### {_headline(summary, code)}\n", summary["causes"]
    room = limit - len(head.encode()) - 200
    sections = [_section(cause) for cause in causes]
    shown = []
    for section in sections:
        if (size := len(section.encode())) > room:
            break
        room -= size
        shown.append(section)
    if rest := causes[len(shown) :]:
        runs = sum(sum(cause["counts"].values()) for cause in rest)
        return "".join([head, *shown, f"\n… and {len(rest):,} more causes, of {runs:,} runs.\n"])
    for number, cause in enumerate(causes):
        names = "".join(f"- {line}\n" for line in _run_lines(cause, code, lambda text: text))
        details = f"\n<details><summary>Runs</summary>\n\n{names}\n</details>\n"
        if (room := room - len(details.encode())) < 0:
            break
        shown[number] += details
    return "".join([head, *shown])


def field_lines(cause: dict[str, Any], quote: Quote | None = None) -> list[str]:
    """What the cause's edits changed, down to the part of each field that differs."""
    quote = quote or printable
    several = len(cause["edits"]) > 1
    lines = [
        f"{quote(edit['name']) + ' ' if several else ''}{quote(path)}: {change}"
        for edit in cause["edits"]
        for name, values in edit["fields"].items()
        for path, change in _differences(name, values["from"], values["to"], quote)
    ]
    return _abridged(lines)


def _headline(summary: dict[str, Any], quote: Quote) -> str:
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in summary["counts"].items())
    return f"Runs from {quote(summary['old'])} to {quote(summary['new'])}: {counts}"


def _section(cause: dict[str, Any]) -> str:
    fields = "".join(f"- {line}\n" for line in field_lines(cause, code))
    title = f"\n{_title(cause, code)}: **{_counts(cause['counts'])}**\n"
    return f"{title}\n{fields}" if fields else title


def _title(cause: dict[str, Any], quote: Quote) -> str:
    edits = [
        f"{edit['action']} {KIND_OF_SECTION[edit['kind']].noun} {quote(edit['name'])}"
        for edit in cause["edits"]
    ]
    title = ", ".join(_abridged(edits)) or "several edits together"
    return title[0].upper() + title[1:]


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {verdict}" for verdict, count in counts.items() if count)


def _run_lines(cause: dict[str, Any], quote: Quote, sign: Quote = _SIGNS.__getitem__) -> list[str]:
    lines = []
    for verdict, examples in cause["examples"].items():
        lines += [
            f"{sign(verdict)} {quote(run['id'][:_ID_DIGITS])} {quote(run['name'])}"
            for run in examples
        ]
        if rest := cause["counts"][verdict] - len(examples):
            lines.append(f"… and {rest:,} more {verdict}")
    return lines


def _differences(path: str, was: Any, now: Any, quote: Quote) -> Iterator[tuple[str, str]]:
    def shown(value: Any) -> str:
        if value in (None, "", [], {}):
            return "nothing"
        if isinstance(value, dict):
            return quote("; ".join(f"{name}: {_first_items(item)}" for name, item in value.items()))
        return quote(value if isinstance(value, str) else orjson.dumps(value).decode())

    if isinstance(was, dict) and isinstance(now, dict):
        for name in was | now:
            if was.get(name) != now.get(name):
                yield from _differences(f"{path}.{name}", was.get(name), now.get(name), quote)
    elif isinstance(was, list) and isinstance(now, list):
        gone, come = _lacking(was, now), _lacking(now, was)
        if len(gone) == len(come) == 1 and not isinstance(come[0], dict | list):
            yield path, f"{shown(gone[0])} → {shown(come[0])}"
        elif gone or come:
            for before, after in _take_pairs(gone, come):
                yield from _differences(f"{path}[{now.index(after)}]", before, after, quote)
            for verb, items in (("loses", gone), ("gains", come)):
                if items:
                    yield path, f"{verb} {', '.join(_abridged([shown(item) for item in items]))}"
        else:
            yield path, f"{shown(was)} → {shown(now)}"
    else:
        yield path, f"{shown(was)} → {shown(now)}"


def _take_pairs(gone: list[Any], come: list[Any]) -> Iterator[tuple[Any, Any]]:
    """Takes out the blocks or commands that look like two versions of one."""

    def likeness(pair: tuple[Any, Any]) -> float:
        was, now = (set(orjson.dumps(item).split(b'"')) for item in pair)
        return len(was & now) / len(was | now)

    if len(gone) * len(come) <= _MOST_PAIRS and all(
        isinstance(i, dict | list) for i in gone + come
    ):
        for was, now in sorted(product(gone, come), key=likeness, reverse=True):
            if was in gone and now in come:
                gone.remove(was)
                come.remove(now)
                yield was, now


def _first_items(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value[:2])) + (f" +{len(value) - 2}" if len(value) > 2 else "")
    return str(value)


def _lacking(items: list[Any], others: list[Any]) -> list[Any]:
    known = set(map(orjson.dumps, others))
    return [item for item in items if orjson.dumps(item) not in known]


def _abridged(items: list[str]) -> list[str]:
    rest = len(items) - _SHOWN
    return [*items[:_SHOWN], f"… and {rest:,} more"] if rest > 1 else items
