"""The parts of a run's name, written so that no two runs can have the same.

    MODEL(IMPORT) COMPILE EXECUTION with INPUT @ DEVICE AXIS=VALUE

Names may hold these separators, and parts may be left out. So a part that could be read as another,
or as another and the start of the next, is spelled out instead: `model="resnet fast"`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from benchmarks.matrix.matching import Matching
from catalog.core import entries
from catalog.core.entries import Axis, AxisValue, CompileConfig, Entry, ExecutionConfig
from catalog.core.frozen import Catalog
from catalog.core.keys import fold

_FORMS: tuple[tuple[entries.Kind, str, str], ...] = (
    (entries.Model, "{}", "model"),
    (entries.ImportConfig, "({})", " import"),
    (entries.CompileConfig, " {}", " compile"),
    (entries.ExecutionConfig, " {}", " execution"),
    (entries.Input, " with {}", " input"),
    (entries.Device, " @ {}", " device"),
)
_WORD = re.compile(r"[ (][^ (]*")
"""Every part but the model starts with one."""


class _Part(NamedTuple):
    entry: Entry
    place: int
    text: str
    label: str


def name_parts(catalog: Catalog, matching: Matching) -> dict[str, str]:
    """By the ID of each entry. A run's name is the parts of its entries, end to end."""
    parts = [(part, fold(part.text)) for part in _parts(catalog)]
    first_with_text = {text: part for part, text in reversed(parts)}
    last_place_of_opening = {word[0]: p.place for p, text in parts if (word := _WORD.match(text))}

    def ambiguous(part: _Part, text: str) -> bool:
        if '="' in text:  # It would pass for a part that is spelled out.
            return True
        first = first_with_text[text].entry
        if first is not part.entry and _can_stand_in(part.entry, first, matching):
            return True
        return any(
            (head := first_with_text.get(text[: word.start()]))
            and last_place_of_opening.get(word[0], 0) > head.place
            for word in _WORD.finditer(text)
        )

    return {
        part.entry.id: _spelled_out(part) if ambiguous(part, text) else part.text
        for part, text in parts
    }


def _parts(catalog: Catalog) -> Iterator[_Part]:
    """In the order of their places in a name."""
    for place, (kind, form, label) in enumerate(_FORMS):
        for entry in catalog.active(kind):
            yield _Part(entry, place, form.format(entry.name), label)
    axes = {axis.id: axis for axis in catalog.all(Axis)}
    for value in sorted(catalog.active(AxisValue), key=lambda value: axes[value.axis].position):
        axis = axes[value.axis]
        place = len(_FORMS) + axis.position
        yield _Part(value, place, f" {axis.name}={value.name}", f" axis{axis.position}")


def _can_stand_in(entry: Entry, namesake: Entry, matching: Matching) -> bool:
    """Two configs of one name are told apart by their order, unless each can appear alone."""
    if isinstance(entry, ExecutionConfig) and isinstance(namesake, CompileConfig):
        compiles, executions = matching.compile_configs.mask, matching.execution_configs.mask
        alone = (compiles(namesake) & executions(None), executions(entry) & compiles(None))
        return all(mask & matching.block_bits for mask in alone)
    return True


def _spelled_out(part: _Part) -> str:
    return f"{part.label}={orjson.dumps(part.entry.name).decode()}"
