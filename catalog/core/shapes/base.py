"""What a shape is, and how it says that a value does not fit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from catalog.core.problems import MAX_PROBLEMS, InvalidError, Problem

if TYPE_CHECKING:
    from catalog.core.frozen import Catalog

T = TypeVar("T")
Schema = dict[str, Any]


class MisfitError(Exception):
    """A value that does not fit its shape. The problems' paths start at that value."""

    def __init__(self, *problems: str | Problem) -> None:
        self.problems = [Problem(item) if isinstance(item, str) else item for item in problems]
        super().__init__("; ".join(map(str, self.problems)))

    def under(self, step: str | int) -> list[Problem]:
        return [Problem(item.message, path=(step, *item.path)) for item in self.problems]


@contextmanager
def reading_field(name: str) -> Iterator[None]:
    """For a value that is read by itself: turns its misfit into an error for the user."""
    try:
        yield
    except MisfitError as misfit:
        raise InvalidError(misfit.under(name)) from None


class Shape:
    def read(self, value: Any, catalog: Catalog) -> Any:
        """The frozen form of a document's value. Raises MisfitError."""
        raise NotImplementedError

    def write(self, value: Any, catalog: Catalog) -> Any:
        """The document form of a frozen value, which `read` turns back."""
        return value

    def schema(self) -> Schema:
        """The JSON Schema of what `write` gives."""
        raise NotImplementedError


def read_each(items: Iterable[tuple[Any, Any]], read: Callable[[Any, Any], T]) -> list[T]:
    """Read every (step, value) pair, so that one error does not hide the next."""
    results, problems = [], []
    for step, value in items:
        try:
            results.append(read(step, value))
        except MisfitError as misfit:
            problems += misfit.under(step if isinstance(step, int) else _printable(step))
            if len(problems) > MAX_PROBLEMS:
                break
    if problems:
        raise MisfitError(*problems)
    return results


def unexpected(value: Any, expected: str) -> MisfitError:
    if isinstance(value, Mapping):
        found = "a map"
        if expected == "text":  # YAML takes `a: b` for one.
            found += ". Put quotes around text that holds ': '"
    elif isinstance(value, list | tuple):
        found = "a list"
    else:
        found = "nothing" if value is None else repr(str(value)[:80])
    return MisfitError(f"expected {expected}, found {found}")


def _printable(step: Any) -> str:
    text = str(step)[:80]
    return text if text.isprintable() else ascii(text)
