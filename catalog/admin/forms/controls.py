"""The inputs of a form. Each turns a document's value into text, and that text back into it."""

import json
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.utils.text import capfirst

from catalog.core.problems import BenchgridError, Problem, dotted
from catalog.core.shapes import MisfitError
from catalog.files import syntax
from catalog.files.source import Source
from catalog.files.writing import dump

Typed = dict[str, list[str]]
"""What a form holds, by the names of its inputs, as a browser would send it."""


@dataclass
class Bound:
    """A control with what it holds."""

    control: "Control"
    name: str
    errors: list[str]
    text: str = ""
    parts: list["Bound"] = field(default_factory=list)
    folded: bool = False


@dataclass(kw_only=True)
class Control:
    """One line of text."""

    template: ClassVar[str] = ""
    """For a control that is made of others."""
    widget: ClassVar[str] = "line"
    hint: ClassVar[str] = ""
    """How to type the value. The help says what it means."""

    label: str = ""
    help: str = ""
    required: bool = False
    suggestions: str = ""
    """The address that completes what is typed."""
    add_url: str = ""
    """Where to add a term that the suggestions lack."""

    def to_text(self, value: Any) -> str:
        return re.sub(r"[\r\n]+", " ", str(value))

    def to_value(self, text: str) -> Any:
        """Raises MisfitError if the text spells no value at all."""
        return text

    def show(self, name: str, value: Any) -> Typed:
        return {name: ["" if value is None else self.to_text(value)]}

    def read(self, name: str, typed: Typed) -> Any:
        return self.to_value(self.text(name, typed))

    def text(self, name: str, typed: Typed) -> str:
        return "\n".join(typed.get(name, ())).replace("\r\n", "\n")

    def bind(self, name: str, typed: Typed, problems: Sequence[Problem]) -> Bound:
        return Bound(self, name, messages(problems), self.text(name, typed))


class Checkbox(Control):
    widget = "checkbox"

    def to_text(self, value: Any) -> str:
        return "on" if value else ""

    def to_value(self, text: str) -> bool:
        return bool(text)

    def text(self, name: str, typed: Typed) -> str:
        # An unticked box sends nothing, so a hidden empty input comes before it.
        last = "".join(typed.get(name, ())[-1:])
        return self.to_text(last.lower() not in ("", "0", "off", "no", "false"))


@dataclass(kw_only=True)
class Select(Control):
    widget = "select"

    choices: Sequence[str]


class Passage(Control):
    widget = "passage"

    def to_text(self, value: Any) -> str:
        return str(value)


class Words(Control):
    def to_text(self, value: Any) -> str:
        return ", ".join(map(str, value))

    def to_value(self, text: str) -> list[str]:
        return re.findall(r"[^\s,;]+", text)


class Numbers(Words):
    hint = "Such as 0, 2, 4-7."

    def to_value(self, text: str) -> list[str]:
        numbers: list[str] = []
        for word in dict.fromkeys(super().to_value(text)):
            span = re.fullmatch(r"(\d{1,3})-(\d{1,3})", word)
            if span and int(span[1]) <= int(span[2]):
                numbers += map(str, range(int(span[1]), int(span[2]) + 1))
            else:
                numbers.append(word)
        return numbers


class Pairs(Control):
    widget = "code"
    hint = "Lines of “name: value”, as in a catalog file."

    def to_text(self, value: Any) -> str:
        text = dump(value, "yaml").decode() if value else ""
        return f"---\n{text}" if _assignments(text) else text

    def to_value(self, text: str) -> Any:
        if not text.strip():
            return {}
        if pairs := _assignments(text):
            text = "\n".join(f"{name}: {json.dumps(v, ensure_ascii=False)}" for name, v in pairs)
        try:
            return syntax.parse(Source("typed.yaml", text.encode())) or {}
        except BenchgridError as error:
            raise MisfitError(str(error).replace("typed.yaml:", "Line ")) from None


class Ops(Control):
    widget = "code"
    hint = "One op to a line, then optionally its count, its data type and the word dynamic."

    def to_text(self, value: Any) -> str:
        lines = (
            (use["op"], use.get("count", 1), use.get("data_type"), use.get("dynamic") and "dynamic")
            for use in value
        )
        return "\n".join(shlex.join(str(word) for word in line if word) for line in lines)

    def to_value(self, text: str) -> Any:
        return [self._use(line) for line in text.split("\n") if line.strip()]

    def _use(self, line: str) -> Mapping[str, Any]:
        with suppress(ValueError):
            op, *words = shlex.split(line)
            use: dict[str, Any] = {"op": op}
            for word in words:
                if word.lower() == "dynamic":
                    use["dynamic"] = True
                else:
                    use["count" if word[:1] in "+-0123456789" else "data_type"] = word
            if len(use) == len(words) + 1:
                return use
        raise MisfitError(f"{line[:80]!r} is not like 'Conv 12 f32 dynamic'")


def messages(problems: Iterable[Problem]) -> list[str]:
    """Problems as they read beside the input that their paths start at."""

    def message(problem: Problem) -> str:
        steps = (f"Item {s + 1}" if isinstance(s, int) else dotted((s,)) for s in problem.path)
        if place := ", ".join(steps):
            return f"{place}: {problem.message}"
        verb = re.match("(is|has|holds|must|needs|never|names|belongs) ", problem.message)
        return f"This {problem.message}" if verb else str(capfirst(problem.message))

    return list(map(message, problems))


def _assignments(text: str) -> list[tuple[str, ...]]:
    """The names and values, if every line is like `NAME=value`."""
    lines = [re.fullmatch(r"([\w.-]+)=(.*)", line) for line in text.strip().split("\n")]
    return [line.groups() for line in lines if line] if all(lines) else []
