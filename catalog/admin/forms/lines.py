"""Controls for lists, which are typed one item to a line, and for the text of files."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from catalog.admin.forms.controls import Bound, Control, Typed
from catalog.core.problems import Problem
from catalog.core.shapes import MisfitError

_SEVERAL_ARGUMENTS = re.compile(r"^-[^=\s]*\s|\s--?[a-zA-Z]")
"""As in `--cpu znver3` and `--fast -O3`, but not `--title=two words`."""


class Lines(Control):
    widget = "code"
    hint = "One to a line."

    def to_text(self, value: Any) -> str:
        return "\n".join(_quoted(item, _is_no_line) for item in value)

    def to_value(self, text: str) -> Any:
        lines = filter(None, map(str.strip, text.split("\n")))
        return [_unquoted(line, _is_no_line) for line in lines]


class Picker(Lines):
    """Lines, which the page's script turns into a list that completes what is typed."""

    widget = "picker"
    hint = ""

    def bind(self, name: str, typed: Typed, problems: Sequence[Problem]) -> Bound:
        # Each problem quotes its item, and nobody counts chips.
        return super().bind(name, typed, [Problem(problem.message) for problem in problems])


class Labels(Lines):
    """Short words, which people part with commas as readily as with lines."""

    hint = "Separate them with commas or lines."

    def to_text(self, value: Any) -> str:
        return "\n".join(_quoted(label, _is_no_label) for label in value)

    def to_value(self, text: str) -> Any:
        labels: list[str] = []
        for line in map(str.strip, text.split("\n")):
            if (label := _unquoted(line, _is_no_label)) != line:
                labels.append(label)
            else:
                labels += filter(None, map(str.strip, line.split(",")))
        return labels


class Tags(Labels):
    widget = "picker"
    hint = ""


class Runner(Labels):
    """One label, or several."""

    def to_text(self, value: Any) -> str:
        return super().to_text([value] if value and isinstance(value, str) else value)

    def to_value(self, text: str) -> Any:
        labels = super().to_value(text)
        return labels[0] if len(labels) == 1 else labels


class Arguments(Lines):
    """A line that reads like several arguments is refused, unless it is quoted as one."""

    hint = "One argument to a line."

    def to_text(self, value: Any) -> str:
        return "\n".join(_quoted(item, self._unfit_at(n)) for n, item in enumerate(value))

    def to_value(self, text: str) -> Any:
        arguments = []
        for position, line in enumerate(filter(None, map(str.strip, text.split("\n")))):
            unfit = self._unfit_at(position)
            if (argument := _unquoted(line, unfit)) == line and unfit(line):
                raise MisfitError(
                    f"{line[:80]!r} would be a single argument, since no shell splits it. "
                    "Give each argument its own line, or put this one in double quotes."
                )
            arguments.append(argument)
        return arguments

    def _unfit_at(self, position: int) -> Callable[[str], bool]:
        return _is_no_argument


class Command(Arguments):
    hint = "The program, then one argument to a line."

    def _unfit_at(self, position: int) -> Callable[[str], bool]:
        return _is_no_argument if position else _is_no_program


class Commands(Command):
    hint = f"{Command.hint} An empty line starts another command."

    def to_text(self, value: Any) -> str:
        commands = value if all(isinstance(item, list) for item in value) else [value]
        return "\n\n".join(map(super().to_text, commands))

    def to_value(self, text: str) -> Any:
        commands = list(filter(None, map(super().to_value, re.split(r"\n\s*\n", text))))
        return commands[0] if len(commands) == 1 else commands


class FileContent(Control):
    widget = "code"

    def to_text(self, value: Any) -> str:
        return _quoted(value, lambda text: "\r" in text)

    def to_value(self, text: str) -> str:
        return _unquoted(text, lambda text: "\r" in text)


def _is_no_line(text: str) -> bool:
    return not text or text != text.strip() or "\n" in text or "\r" in text


def _is_no_label(text: str) -> bool:
    return _is_no_line(text) or "," in text


def _is_no_argument(text: str) -> bool:
    return _is_no_line(text) or bool(_SEVERAL_ARGUMENTS.search(text))


def _is_no_program(text: str) -> bool:
    return _is_no_line(text) or " " in text


def _quoted(text: str, unfit: Callable[[str], bool]) -> str:
    """Text that an input would alter is shown as a JSON string. Other quotes are just quotes."""
    ambiguous = _unquoted(text, unfit) != text
    return json.dumps(text, ensure_ascii=False) if unfit(text) or ambiguous else text


def _unquoted(text: str, unfit: Callable[[str], bool]) -> str:
    if text.startswith('"'):
        with suppress(ValueError):
            inner: str = json.loads(text)
            if _quoted(inner, unfit) != inner:
                return inner
    return text
