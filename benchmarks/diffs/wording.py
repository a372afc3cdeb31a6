"""A diff's summary for people: as plain text, and as Markdown for a pull request."""

from typing import Any

from benchmarks.diffs.values import abridged, differences
from benchmarks.markup import COMMENT_BYTES, ID_DIGITS, Quote, code, printable
from catalog.core.entries import KIND_OF_SECTION

_SIGNS = {"added": "+", "removed": "-", "changed": "~"}
_WORDS = {verdict: verdict for verdict in _SIGNS}
"""For Markdown, where a sign would start a list of its own."""
_LAST_LINE_BYTES = 200


def as_text(summary: dict[str, Any]) -> str:
    lines = [_headline(summary, printable)]
    for cause in summary["causes"]:
        lines += ["", f"{_title(cause, printable)}: {_counts(cause['counts'])}"]
        lines += [f"  {line}" for line in _field_lines(cause, printable)]
        lines += [f"    {line}" for line in _run_lines(cause, printable, _SIGNS)]
    return "\n".join(lines) + "\n"


def as_markdown(summary: dict[str, Any], limit: int = COMMENT_BYTES) -> str:
    """Within the limit: the runs' names go first, and then the smallest causes."""
    head, causes = f"### {_headline(summary, code)}\n", summary["causes"]
    room = limit - len(head.encode()) - _LAST_LINE_BYTES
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
        names = "".join(f"- {line}\n" for line in _run_lines(cause, code, _WORDS))
        details = f"\n<details><summary>Runs</summary>\n\n{names}\n</details>\n"
        if (room := room - len(details.encode())) < 0:
            break
        shown[number] += details
    return "".join([head, *shown])


def _field_lines(cause: dict[str, Any], quote: Quote) -> list[str]:
    """What the cause's edits changed, down to the part of each field that differs."""
    several = len(cause["edits"]) > 1
    lines = [
        f"{quote(edit['name']) + ' ' if several else ''}{quote(path)}: {change}"
        for edit in cause["edits"]
        for name, values in edit["fields"].items()
        for path, change in differences(name, values["from"], values["to"], quote)
    ]
    return abridged(lines)


def _headline(summary: dict[str, Any], quote: Quote) -> str:
    counts = ", ".join(f"{n:,} {verdict}" for verdict, n in summary["counts"].items())
    return f"Runs from {quote(summary['old'])} to {quote(summary['new'])}: {counts}"


def _section(cause: dict[str, Any]) -> str:
    fields = "".join(f"- {line}\n" for line in _field_lines(cause, code))
    title = f"\n{_title(cause, code)}: **{_counts(cause['counts'])}**\n"
    return f"{title}\n{fields}" if fields else title


def _title(cause: dict[str, Any], quote: Quote) -> str:
    edits = [
        f"{edit['action']} {KIND_OF_SECTION[edit['kind']].noun} {quote(edit['name'])}"
        for edit in cause["edits"]
    ]
    title = ", ".join(abridged(edits)) or "several edits together"
    return title[0].upper() + title[1:]


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {verdict}" for verdict, count in counts.items() if count)


def _run_lines(cause: dict[str, Any], quote: Quote, marks: dict[str, str]) -> list[str]:
    lines = []
    for verdict, examples in cause["examples"].items():
        lines += [
            f"{marks[verdict]} {quote(run['id'][:ID_DIGITS])} {quote(run['name'])}"
            for run in examples
        ]
        if rest := cause["counts"][verdict] - len(examples):
            lines.append(f"… and {rest:,} more {verdict}")
    return lines
