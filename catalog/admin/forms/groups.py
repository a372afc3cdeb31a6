"""Controls that are made of others: a record's fields, and rows that can be added and moved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from catalog.admin.forms.controls import Bound, Control, Typed, messages
from catalog.core.problems import Problem
from catalog.core.shapes import MisfitError, read_each


@dataclass(kw_only=True)
class Group(Control):
    """Its inputs are named `group.part`."""

    template = "catalog/controls/group.html"

    parts: dict[str, Control]

    def show(self, name: str, value: Any) -> Typed:
        typed: Typed = {}
        for part, control in self.parts.items():
            typed |= control.show(f"{name}.{part}", (value or {}).get(part))
        return typed

    def read(self, name: str, typed: Typed) -> Any:
        values = read_each(self.parts.items(), lambda part, c: c.read(f"{name}.{part}", typed))
        filled = {part: value for part, value in zip(self.parts, values, strict=True) if value}
        return filled or None

    def bind(self, name: str, typed: Typed, problems: Sequence[Problem]) -> Bound:
        within, own = split_problems(problems, list(self.parts))
        parts = [c.bind(f"{name}.{part}", typed, within[part]) for part, c in self.parts.items()]
        return Bound(self, name, messages(own), parts=parts)


class Folding(Group):
    """Shut while it is empty, so that a form shows what the entry has."""

    def bind(self, name: str, typed: Typed, problems: Sequence[Problem]) -> Bound:
        bound = super().bind(name, typed, problems)
        filled = any(any(texts) for key, texts in typed.items() if key.startswith(f"{name}."))
        bound.folded = not (filled or problems)
        return bound


class Stage(Folding):
    def show(self, name: str, value: Any) -> Typed:
        return super().show(name, value if isinstance(value, Mapping) else {"commands": value})


@dataclass(kw_only=True)
class Axes(Group):
    """A selector for each axis. Its inputs are named by ID, which no rename changes."""

    template = "catalog/controls/parts.html"

    ids: dict[str, str]
    """By the text that documents name each axis with."""

    def show(self, name: str, value: Any) -> Typed:
        return super().show(name, {self.ids[axis]: item for axis, item in (value or {}).items()})


@dataclass(kw_only=True)
class Rows(Control):
    """Each row sends its number as `name`, in the order of the page, and is `name.number`."""

    template = "catalog/controls/rows.html"

    row: Group
    ordered: bool = False

    def show(self, name: str, value: Any) -> Typed:
        rows = {str(number): item for number, item in enumerate(value or ())}
        typed: Typed = {name: list(rows)}
        for number, item in rows.items():
            typed |= self.row.show(f"{name}.{number}", item)
        return typed

    def read(self, name: str, typed: Typed) -> Any:
        rows = enumerate(self._names(name, typed))
        return read_each(rows, lambda _, row: self.row.read(row, typed) or {})

    def bind(self, name: str, typed: Typed, problems: Sequence[Problem]) -> Bound:
        """The last part is the empty row that the page's script copies."""
        names = [*self._names(name, typed), f"{name}.__row__"]
        within, own = split_problems(problems, range(len(names) - 1))
        parts = [self.row.bind(row, typed, within.get(n, ())) for n, row in enumerate(names)]
        for part in parts:
            part.text = part.name.removeprefix(f"{name}.")
        return Bound(self, name, messages(own), parts=parts)

    def _names(self, name: str, typed: Typed) -> list[str]:
        return [f"{name}.{number}" for number in dict.fromkeys(typed.get(name, ())) if number]


class Files(Rows):
    def show(self, name: str, value: Any) -> Typed:
        files = (value or {}).items()
        return super().show(name, [{"name": path, "content": content} for path, content in files])

    def read(self, name: str, typed: Typed) -> Any:
        rows = list(filter(None, super().read(name, typed)))
        files = {row.get("name", ""): row.get("content", "") for row in rows}
        if len(files) < len(rows):
            raise MisfitError("Two files have the same name.")
        return files


def split_problems(
    problems: Sequence[Problem], steps: Sequence[Any]
) -> tuple[dict[Any, list[Problem]], list[Problem]]:
    """The problems that lie within each step, with paths that start there, and the others."""
    within: dict[Any, list[Problem]] = {step: [] for step in steps}
    others = []
    for problem in problems:
        if problem.path and problem.path[0] in within and not problem.place:
            within[problem.path[0]].append(Problem(problem.message, path=problem.path[1:]))
        else:
            others.append(problem)
    return within, others
