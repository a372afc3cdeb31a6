"""Lists and maps of values."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from catalog.core.shapes.base import MisfitError, Schema, Shape, read_each, unexpected
from catalog.core.shapes.scalars import Text, Verbatim

if TYPE_CHECKING:
    from catalog.core.frozen import Catalog

MAX_ITEMS = 100_000
MAX_OPTION_DEPTH = 8


def _within_limit(value: Any) -> None:
    if len(value) > MAX_ITEMS:
        raise MisfitError(f"has {len(value):,} items; the limit is {MAX_ITEMS:,}")


class ListOf(Shape):
    def __init__(self, item: Shape, *, unique: bool = False) -> None:
        self.item, self.unique = item, unique

    def read(self, value: Any, catalog: Catalog) -> tuple[Any, ...]:
        # A lone word is a list of one. `a, b` might be one item or two, so it is not guessed at.
        if isinstance(value, str | int | float) and not re.search(r"[\s,;]", str(value)):
            value = [value]
        if isinstance(value, Mapping):
            raise unexpected(value, "a list, with '-' before each item or [ ] around them all")
        if not isinstance(value, list | tuple):
            raise unexpected(value, "a list, such as [a, b]")
        _within_limit(value)
        items = read_each(enumerate(value), lambda _, item: self.item.read(item, catalog))
        return tuple(dict.fromkeys(items) if self.unique else items)

    def write(self, value: Any, catalog: Catalog) -> Any:
        return [self.item.write(item, catalog) for item in value]

    def schema(self) -> Schema:
        return {"type": "array", "items": self.item.schema()}


class MapOf(Shape):
    """A map, kept in the order of its keys since PostgreSQL would not keep another."""

    def __init__(self, key: Shape, value: Shape) -> None:
        self.key, self.value = key, value

    def read(self, value: Any, catalog: Catalog) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise unexpected(value, "a map, such as {name: value}")
        _within_limit(value)
        result: dict[str, Any] = {}

        def read_pair(name: Any, item: Any) -> None:
            key = self.key.read(name, catalog)
            if not key or key in result:
                raise MisfitError("is given twice" if key else "has no name")
            result[key] = self.read_value(key, "" if item is None else item, catalog)

        read_each(value.items(), read_pair)
        return dict(sorted(result.items()))

    def read_value(self, key: str, value: Any, catalog: Catalog) -> Any:
        return self.value.read(value, catalog)

    def write(self, value: Any, catalog: Catalog) -> Any:
        names = {self.key.write(key, catalog): item for key, item in value.items()}
        return {name: self.value.write(names[name], catalog) for name in sorted(names)}

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": self.value.schema()}


class Options(MapOf):
    """A free map, whose values are text, or lists and maps of it."""

    def __init__(self, depth: int = MAX_OPTION_DEPTH) -> None:
        super().__init__(Text(), _OptionValue(depth))


class _OptionValue(Verbatim):
    def __init__(self, depth: int) -> None:
        self.depth = depth

    def read(self, value: Any, catalog: Catalog) -> Any:
        if not isinstance(value, Mapping | list | tuple):
            return super().read("" if value is None else value, catalog)
        if not self.depth:
            raise MisfitError(f"is nested deeper than {MAX_OPTION_DEPTH} levels")
        if isinstance(value, Mapping):
            return Options(self.depth - 1).read(value, catalog)
        return list(ListOf(_OptionValue(self.depth - 1)).read(value, catalog))

    def schema(self) -> Schema:
        return {}


class Runner(Shape):
    """A CI runner: one label, or a list of labels that it must all have."""

    def read(self, value: Any, catalog: Catalog) -> str | tuple[str, ...]:
        if isinstance(value, list | tuple):
            return tuple(filter(None, ListOf(Text(), unique=True).read(value, catalog))) or ""
        return Text().read(value, catalog)

    def write(self, value: Any, catalog: Catalog) -> Any:
        return value if isinstance(value, str) else list(value)

    def schema(self) -> Schema:
        return {"oneOf": [Text().schema(), ListOf(Text()).schema()]}


class Commands(ListOf):
    """One argument list, or a list of them."""

    def __init__(self) -> None:
        super().__init__(ListOf(Verbatim()))

    def read(self, value: Any, catalog: Catalog) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            raise unexpected(value, "a list of arguments, since no shell splits a command")
        if all(isinstance(command, list | tuple) for command in value):
            return tuple(filter(None, super().read(value, catalog)))
        return (self.item.read(value, catalog),)

    def write(self, value: Any, catalog: Catalog) -> Any:
        commands = super().write(value, catalog)
        return commands[0] if len(commands) == 1 else commands

    def schema(self) -> Schema:
        return {"anyOf": [self.item.schema(), super().schema()]}
