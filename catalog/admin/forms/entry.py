"""The form of one entry."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from django.http import QueryDict

from catalog.admin.forms.controls import Bound, Control, Typed
from catalog.admin.forms.groups import split_problems
from catalog.core.documents import Document
from catalog.core.problems import BenchgridError, InvalidError, Problem
from catalog.core.shapes import MisfitError, read_each


class EntryForm:
    """A document as it was shown, and what has been typed over it."""

    def __init__(self, controls: Mapping[str, Control], document: Document) -> None:
        self.controls = controls
        self.shown: Typed = {}
        for name, control in controls.items():
            self.shown |= control.show(name, document.get(name))
        self.typed = dict(self.shown)
        self.problems: list[Problem] = []

    def receive(self, sent: QueryDict) -> None:
        """Take a form's or a query string's values. An input that they lack keeps its text."""
        self.typed |= dict(sent.lists())

    def fill(self, document: Document) -> None:
        for name in document.keys() & self.controls.keys():
            self.typed |= self.controls[name].show(name, document[name])

    def take_over(self, other: "EntryForm") -> None:
        """Hold what was changed in a form of another version of the entry."""
        changed = set(other.changed())
        self.typed |= {n: text for n, text in other.typed.items() if n.split(".")[0] in changed}

    def changed(self) -> list[str]:
        return [name for name in self.controls if not self._is_as_shown(name)]

    def changes(self) -> Document:
        """Only the fields that were changed, so that the others stay exactly as they are."""
        changed = {name: self.controls[name] for name in self.changed()}
        try:
            values = read_each(changed.items(), lambda name, part: part.read(name, self.typed))
        except MisfitError as misfit:
            raise InvalidError(misfit.problems) from None
        return dict(zip(changed, values, strict=True))

    def refuse(self, error: BenchgridError) -> None:
        self.problems = error.problems if isinstance(error, InvalidError) else [Problem(str(error))]

    def context(self, sections: Mapping[str, Iterable[str]]) -> dict[str, Any]:
        """What `catalog/form.html` shows: the controls by section, each with its problems."""
        within, elsewhere = split_problems(self.problems, list(self.controls))
        bound: dict[str, list[Bound]] = {
            title: [
                self.controls[name].bind(name, self.typed, within[name])
                for name in names
                if name in self.controls
            ]
            for title, names in sections.items()
        }
        return {
            "sections": [(title, fields) for title, fields in bound.items() if fields],
            "flawed": [(name, self.controls[name].label) for name in within if within[name]],
            "problems": elsewhere,
        }

    def _is_as_shown(self, name: str) -> bool:
        control = self.controls[name]
        with suppress(MisfitError):
            return bool(control.read(name, self.typed) == control.read(name, self.shown))
        return False
