"""Coverage, for people at a terminal."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from catalog.ops.text import columns

MISSING_OPS_SHOWN = 20


def percent(share: float) -> str:
    """Rounded so that only all is 100% and only none is 0%."""
    if share in (0, 1):
        return f"{share:.0%}"
    return f"{math.floor(share * 1000 + 1e-9) / 10:.1f}%" if share >= 0.001 else "<0.1%"


def _cause_of(gap: dict[str, Any]) -> str:
    cause = gap["cause"].replace("not_in_table", "not in the table").replace("_", " ")
    return f"{cause} {gap['detail']}".strip()


def coverage_lines(report: dict[str, Any]) -> Iterator[str]:
    place = itemgetter("compile_config", "backend")
    missing = {key: list(ops) for key, ops in groupby(report["missing_ops"], place)}
    for (config, backend), group in groupby(report["results"], place):
        cells = list(group)
        table = f", op table {version}" if (version := cells[0]["op_version"]) else ""
        yield f"{config} ({backend}{table})" if config else f"{backend}{table}"
        yield from columns(row for cell in cells if cell["nodes"] for row in _rows(cell))
        yield from _without_figures(cells)
        if ops := missing.get((config, backend)):
            yield ""
            fields = itemgetter("op", "completes", "models", "nodes")
            header = ("Missing op", "Completes", "Models", "Nodes")
            yield from columns([header, *map(fields, ops[:MISSING_OPS_SHOWN])])
            if len(ops) > MISSING_OPS_SHOWN:
                yield f"  and {len(ops) - MISSING_OPS_SHOWN} more, which --json lists"
        yield ""


def comparison_lines(report: dict[str, Any]) -> Iterator[str]:
    yield f"{report['backend']}: op table {report['old']} -> {report['new']}"
    yield from (f"+ {op}" for op in report["added"])
    yield from (f"- {op}" for op in report["removed"])
    for item in report["changed"]:
        changes = (
            f"{name} {_word(values['from'])} -> {_word(values['to'])}"
            for name, values in item["fields"].items()
        )
        yield f"~ {item['op']}: {'; '.join(changes)}"
    counts = (f"{len(report[verdict])} {verdict}" for verdict in ("added", "removed", "changed"))
    yield f"Ops: {', '.join(counts)}."
    for key in ("gain", "lose"):
        yield f"Models that {key}: {len(report[key])}"
        yield from columns(
            (item["model"], f"{percent(item['from'])} -> {percent(item['to'])}", _some(item["ops"]))
            for item in report[key]
        )
    if report["unknown"]:
        yield f"Unknown for {_some(report['unknown'])}."


def _rows(cell: dict[str, Any]) -> Iterator[Sequence[Any]]:
    figures = (cell["model"], percent(cell["share"]), f"{cell['supported']:,} of {cell['nodes']:,}")
    gaps = [f"{gap['count']:,} × {gap['op']}: {_cause_of(gap)}" for gap in cell["unsupported"]]
    first, *rest = gaps or [""]
    yield (*figures, first)
    yield from (("", "", "", gap) for gap in rest)


def _without_figures(cells: list[dict[str, Any]]) -> Iterator[str]:
    models = defaultdict(list)
    for cell in cells:
        if reason := cell["reason"]:
            models[cell["state"], reason["message"], reason["fix"]].append(cell["model"])
    for (state, message, fix), names in models.items():
        yield f"  {state} for {_some(names)}"
        yield f"    {message} {fix}".rstrip()


def _some(names: list[str], most: int = 6) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def _word(value: bool | list[str]) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else ",".join(value) or "any"
