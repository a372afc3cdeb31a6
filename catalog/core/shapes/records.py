"""Values with named fields, whose shapes are read from the record's annotations."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, get_type_hints

import msgspec

from catalog.core.problems import Path, Problem, suggest
from catalog.core.shapes.base import MisfitError, Schema, Shape, read_each, unexpected
from catalog.core.shapes.containers import ListOf

if TYPE_CHECKING:
    from catalog.core.frozen import Catalog

REQUIRED = "required"


@dataclass(frozen=True)
class Named:
    """Marks a field that documents spell differently."""

    name: str


@dataclass(frozen=True)
class Field:
    name: str
    """As documents spell it."""
    attribute: str
    shape: Shape
    default: Any
    required: bool


@cache
def fields_of(record: type[msgspec.Struct]) -> dict[str, Field]:
    """The fields that documents hold, by their name there."""
    hints = get_type_hints(record, include_extras=True)
    fields = {}
    for info in msgspec.structs.fields(record):
        marks = getattr(hints[info.name], "__metadata__", ())
        if marks:
            name = next((mark.name for mark in marks if isinstance(mark, Named)), info.name)
            factory = info.default_factory
            default = info.default if factory is msgspec.NODEFAULT else factory()
            fields[name] = Field(name, info.name, marks[0], default, REQUIRED in marks)
    return fields


def field_name(typed: Any) -> str:
    """`Timeout Minutes` and `timeout-minutes` both mean `timeout_minutes`."""
    return re.sub(r"[\s-]+", "_", str(typed).strip().lower())


class RecordOf(Shape):
    def __init__(self, record: type[msgspec.Struct]) -> None:
        self.record = record

    def read(self, value: Any, catalog: Catalog) -> Any:
        values, problems = self.read_fields(value, catalog)
        record = self.record(**values)
        if problems := problems + self.missing(record, problems):
            raise MisfitError(*problems)
        return record

    def read_fields(self, value: Any, catalog: Catalog) -> tuple[dict[str, Any], list[Problem]]:
        """The fields that could be read, by attribute, and what is wrong with the others."""
        fields = fields_of(self.record)
        if not isinstance(value, Mapping):
            expected = f"a map of fields, such as {{{next(iter(fields))}: …}}"
            return {}, unexpected(value, expected).problems
        values: dict[str, Any] = {}

        def read_field(name: Any, item: Any) -> None:
            field = fields.get(name) or fields.get(field_name(name))
            if field is None:
                raise MisfitError(f"unknown field.{suggest(str(name), fields, few=len(fields))}")
            if field.attribute in values:
                raise MisfitError("is given twice")
            blank = item is None or item == ""
            values[field.attribute] = field.default if blank else field.shape.read(item, catalog)

        try:
            read_each(value.items(), read_field)
        except MisfitError as misfit:
            return values, misfit.problems
        return values, []

    def missing(self, record: Any, known: list[Problem]) -> list[Problem]:
        """The required fields that are empty, less those that already have a problem."""
        if any(not problem.path for problem in known):
            return []
        reported = {field_name(problem.path[0]) for problem in known}
        return [
            Problem("is required", path=(name,))
            for name, field in fields_of(self.record).items()
            if field.required and not getattr(record, field.attribute) and name not in reported
        ]

    def write(self, value: Any, catalog: Catalog, *, defaults: bool = False) -> Any:
        document = {}
        for name, field in fields_of(self.record).items():
            item = getattr(value, field.attribute)
            if defaults or item != field.default:
                document[name] = None if item is None else field.shape.write(item, catalog)
        return document

    def schema(self) -> Schema:
        fields = fields_of(self.record).values()
        properties = {
            field.name: {"anyOf": [field.shape.schema(), {"type": "null"}]}
            if field.default is None
            else field.shape.schema()
            for field in fields
        }
        required = [field.name for field in fields if field.required]
        schema: Schema = {"type": "object", "properties": properties, "additionalProperties": False}
        return schema | {"required": required} if required else schema


class StageOf(RecordOf):
    """A stage that has nothing but commands is written as just those."""

    def read(self, value: Any, catalog: Catalog) -> Any:
        if isinstance(value, Mapping):
            return super().read(value, catalog)
        return self.record(commands=fields_of(self.record)["commands"].shape.read(value, catalog))

    def write(self, value: Any, catalog: Catalog, *, defaults: bool = False) -> Any:
        document = super().write(value, catalog)
        return document if value.env or value.files else document.get("commands", [])

    def schema(self) -> Schema:
        return {"anyOf": [fields_of(self.record)["commands"].shape.schema(), super().schema()]}


class ConditionsOf(RecordOf):
    """A condition that is left out holds for everything, which nobody means by an empty one."""

    def read(self, value: Any, catalog: Catalog) -> Any:
        record = super().read(value, catalog)
        fields = fields_of(self.record)
        empty: list[Path] = []
        for field in (fields[field_name(name)] for name in value):
            if isinstance(held := getattr(record, field.attribute), Mapping):
                empty += [(field.name, name) for name, item in held.items() if not item]
            elif not held:
                empty.append((field.name,))
        if empty:
            message = "names nothing. To match anything, leave it out"
            raise MisfitError(*(Problem(message, path=path) for path in empty))
        return record


class OpList(ListOf):
    """A model's ops: records, or for short their names or a map of name to count."""

    def __init__(self, record: type[msgspec.Struct]) -> None:
        super().__init__(RecordOf(record))

    def read(self, value: Any, catalog: Catalog) -> tuple[Any, ...]:
        if isinstance(value, Mapping):
            value = [{"op": op, "count": count} for op, count in value.items()]
        elif isinstance(value, list | tuple):
            value = [{"op": use} if isinstance(use, str) else use for use in value]
        return super().read(value, catalog)

    def schema(self) -> Schema:
        counts = {"type": "object", "additionalProperties": {"type": "integer", "minimum": 1}}
        uses = {"type": "array", "items": {"anyOf": [self.item.schema(), {"type": "string"}]}}
        return {"anyOf": [uses, counts]}
