"""The parts of a run's name, written so that no two runs can have the same.

    MODEL(IMPORT) COMPILE EXECUTION with INPUT @ DEVICE AXIS=VALUE

Names may hold these separators, and parts may be left out. So a part that could be read as another,
or as another and the start of the next, is spelled out instead: `model="resnet fast"`.
"""

import re
from functools import cached_property
from typing import NamedTuple

import orjson

from benchmarks.matrix.matching import Matching
from catalog.core import entries
from catalog.core.entries import Axis, AxisValue, CompileConfig, Entry, ExecutionConfig, Kind
from catalog.core.keys import fold

_WORD = re.compile(r"[ (][^ (]*")
"""Every part but the model starts with one."""


class _Form(NamedTuple):
    """How the entries of one kind, or the values of one axis, stand in a name."""

    place: int
    label: str
    before: str
    after: str = ""

    def plain(self, entry: Entry) -> str:
        return self.before + entry.name + self.after

    def spelled_out(self, entry: Entry) -> str:
        return f"{self.label}={orjson.dumps(entry.name).decode()}"


_FORMS: dict[Kind, _Form] = {
    entries.Model: _Form(0, "model", ""),
    entries.ImportConfig: _Form(1, " import", "(", ")"),
    CompileConfig: _Form(2, " compile", " "),
    ExecutionConfig: _Form(3, " execution", " "),
    entries.Input: _Form(4, " input", " with "),
    entries.Device: _Form(5, " device", " @ "),
}


class Names:
    def __init__(self, matching: Matching) -> None:
        self._catalog, self._matching = matching.catalog, matching
        self._parts: dict[str, str] = {}

    def of(self, *members: Entry | None) -> str:
        """The parts of these entries, end to end."""
        return "".join(
            [self._parts.get(entry.id) or self._part(entry) for entry in members if entry]
        )

    def _part(self, entry: Entry) -> str:
        form = self._form(entry)
        part = form.plain(entry)
        if self._could_mislead(entry, fold(part)):
            part = form.spelled_out(entry)
        self._parts[entry.id] = part
        return part

    def _could_mislead(self, entry: Entry, text: str) -> bool:
        if '="' in text:  # It would pass for a part that is spelled out.
            return True
        first = self._first_with_text[text]
        if first is not entry and not self._told_apart(first, entry):
            return True
        return any(
            (head := self._first_with_text.get(text[: word.start()]))
            and self._last_place_of_opening.get(word[0], 0) > self._form(head).place
            for word in _WORD.finditer(text)
        )

    def _told_apart(self, first: Entry, second: Entry) -> bool:
        """Two configs of one name are, by their order, unless each can appear without the other."""
        if not (isinstance(first, CompileConfig) and isinstance(second, ExecutionConfig)):
            return False
        matching = self._matching
        compiles, executions = matching.compile_configs.mask, matching.execution_configs.mask
        alone = (compiles(first) & executions(None), executions(second) & compiles(None))
        return not all(mask & matching.block_bits for mask in alone)

    def _form(self, entry: Entry) -> _Form:
        if not isinstance(entry, AxisValue):
            return _FORMS[type(entry)]
        axis = self._catalog.get(Axis, entry.axis)
        return _Form(len(_FORMS) + axis.position, f" axis{axis.position}", f" {axis.name}=")

    @cached_property
    def _first_with_text(self) -> dict[str, Entry]:
        return dict(reversed(self._texts))

    @cached_property
    def _last_place_of_opening(self) -> dict[str, int]:
        """By the first word of a part."""
        openings = ((_WORD.match(text), entry) for text, entry in self._texts)
        return {word[0]: self._form(entry).place for word, entry in openings if word}

    @cached_property
    def _texts(self) -> list[tuple[str, Entry]]:
        """Every entry's plain part, folded, in the order of their places."""
        active = self._catalog.active
        members = [entry for kind in _FORMS for entry in active(kind)]
        members += sorted(active(AxisValue), key=self._form)
        return [(fold(self._form(entry).plain(entry)), entry) for entry in members]
