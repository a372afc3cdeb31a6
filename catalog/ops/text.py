"""A model file's contents, for people at a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any


def columns(rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """Indented lines in which the cells line up, numbers to the right."""
    table = list(rows)
    widths = [max(len(str(cell)) for cell in column) for column in zip(*table, strict=True)]
    for row in table:
        cells = (f"{cell:{width}}" for cell, width in zip(row, widths, strict=True))
        yield f"  {'  '.join(cells)}".rstrip()


def model_lines(model: dict[str, Any]) -> Iterator[str]:
    opsets = "".join(f", opset {name} {version}" for name, version in model["opsets"].items())
    yield f"{model['format']}, {model['dialect']} op names{opsets}"
    yield f"Data types: {', '.join(model['data_types']) or 'unknown'}"
    yield "Inputs:"
    yield from columns((item["name"], item["type"]) for item in model["inputs"])
    yield f"Ops: {len(model['ops']):,} in {model['nodes']:,} nodes"
    yield from columns((op, count, _about(model, op)) for op, count in model["ops"].items())


def _about(model: dict[str, Any], op: str) -> str:
    notes = [f"{count} {name}" for name, count in model["ops_by_data_type"][op].items()]
    dynamic = f"; {model['dynamic_ops'][op]} dynamic" if op in model["dynamic_ops"] else ""
    return ", ".join(notes) + dynamic + ("; custom" if op in model["custom_ops"] else "")
