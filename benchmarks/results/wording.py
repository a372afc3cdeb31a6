"""A comparison as JSON, as plain text, and as Markdown for a pull request."""

from collections.abc import Iterable, Iterator

import msgspec

from benchmarks.markup import COMMENT_BYTES, ID_DIGITS, Quote, code, printable
from benchmarks.reports.metrics import as_figure
from benchmarks.results.comparing import Comparison
from benchmarks.results.spool import in_chunks
from benchmarks.results.verdicts import Change, Judged, Verdict

_TITLES = {
    Verdict.REGRESSED: "Regressions",
    Verdict.NEWLY_FAILED: "New failures",
    Verdict.MISSING: "Planned but not reported",
    Verdict.INCONCLUSIVE: "Past the threshold, but within the noise",
    Verdict.IMPROVED: "Improvements",
    Verdict.FIXED: "Fixed",
    Verdict.STILL_FAILING: "Still failing",
    Verdict.INCOMPARABLE: "No metric in common",
    Verdict.NEW: "No result at the base",
    Verdict.UNMEASURED: "Planned but not reported at either commit",
    Verdict.UNCHANGED: "Unchanged, but redefined",
}
_SHOWN = {Verdict.UNMEASURED: 10, Verdict.NEW: 10}


def written(comparison: Comparison, form: str) -> Iterable[bytes]:
    if form == "json":
        return _as_json(comparison)
    return [(as_markdown if form == "markdown" else as_text)(comparison).encode()]


def as_text(comparison: Comparison) -> str:
    lines = [_headline(comparison, printable)]
    for title, runs, count in _sections(comparison):
        lines += ["", f"{title} ({count:,})"]
        for run in runs:
            first, *rest = _run_lines(run, printable)
            lines += [f"  {first}", *(f"      {line}" for line in rest)]
        if count > len(runs):
            lines.append(f"  … and {count - len(runs):,} more")
    return "\n".join(lines) + "\n"


def as_markdown(comparison: Comparison, limit: int = COMMENT_BYTES) -> str:
    """Within the limit: each section lists runs for as long as half of the room left lasts."""
    parts = [f"### {_headline(comparison, code)}\n"]
    room = limit - len(parts[0].encode()) - 100 * len(Verdict)
    for title, runs, count in _sections(comparison):
        parts.append(f"\n**{title} ({count:,})**\n\n")
        kept = room // 2
        for run in runs:
            item = "- " + "\n  - ".join(_run_lines(run, code)) + "\n"
            if room - len(item.encode()) < kept:
                break
            room, count = room - len(item.encode()), count - 1
            parts.append(item)
        if count:
            parts.append(f"- … and {count:,} more\n")
    return "".join(parts)


def counted(comparison: Comparison, verdicts: list[Verdict]) -> str:
    counts = ((verdict.replace("_", " "), comparison.counts[verdict]) for verdict in verdicts)
    return ", ".join(f"{count:,} {words}" for words, count in counts if count)


def _as_json(comparison: Comparison) -> Iterator[bytes]:
    """Written as it is read, since it lists every run."""
    encode = msgspec.json.encode
    summary = {"base": comparison.base, "head": comparison.head, "passed": not comparison.failures}
    yield encode(summary | {"counts": comparison.counts}).removesuffix(b"}")
    for verdict, listed in comparison.runs.items():
        runs = comparison.unchanged if verdict is Verdict.UNCHANGED else listed
        yield b",%b:[" % encode(verdict)
        for number, chunk in enumerate(in_chunks(runs)):
            yield (b"," if number else b"") + encode(chunk)[1:-1]
        yield b"]"
    yield b"}\n"


def _headline(comparison: Comparison, quote: Quote) -> str:
    commits = f"From {quote(comparison.base)} to {quote(comparison.head)}"
    return f"{commits}: {counted(comparison, list(Verdict))}"


def _sections(comparison: Comparison) -> Iterator[tuple[str, list[Judged], int]]:
    for verdict, runs in comparison.runs.items():
        count = len(runs) if verdict is Verdict.UNCHANGED else comparison.counts[verdict]
        if count:
            yield _TITLES[verdict], runs[: _SHOWN.get(verdict)], count


def _run_lines(run: Judged, quote: Quote) -> list[str]:
    mark = " (redefined)" if run.redefined else ""
    moved = [change for change in run.changes if change.verdict is not Verdict.UNCHANGED]
    return [
        f"{quote(run.id[:ID_DIGITS])} {quote(run.name)}{mark}",
        *(_change_line(change, run.threshold_percent, quote) for change in moved),
        *([quote(run.error)] if run.error else []),
    ]


def _change_line(change: Change, threshold: float, quote: Quote) -> str:
    noise = "unknown" if change.noise_percent is None else f"±{change.noise_percent:.1f}%"
    values = f"{as_figure(change.base)} → {as_figure(change.head)} {change.unit}".rstrip()
    return (
        f"{quote(f'{change.metric}: {values}')}, {change.change_percent:+.1f}% "
        f"({change.verdict}; threshold {threshold:g}%, noise {noise})"
    )
