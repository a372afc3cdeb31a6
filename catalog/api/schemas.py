"""Short ways to write JSON Schemas. One with a `title` becomes a component of the OpenAPI file."""

from collections.abc import Mapping

from catalog.core.shapes.base import Schema

TEXT: Schema = {"type": "string"}
INTEGER: Schema = {"type": "integer"}
NUMBER: Schema = {"type": "number"}
BOOLEAN: Schema = {"type": "boolean"}
TIME: Schema = {"type": "string", "format": "date-time"}
FILE: Schema = {"type": "string", "format": "binary"}
ANYTHING: Schema = {}


def record(
    title: str = "", optional: Mapping[str, Schema] | None = None, /, **required: Schema
) -> Schema:
    """An object with these fields and no others."""
    return ({"title": title} if title else {}) | {
        "type": "object",
        "properties": {**required, **(optional or {})},
        "required": list(required),
        "additionalProperties": False,
    }


def list_of(item: Schema, limit: int | None = None) -> Schema:
    return {"type": "array", "items": item} | ({"maxItems": limit} if limit else {})


def map_of(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def either(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}


def nullable(schema: Schema) -> Schema:
    return either(schema, {"type": "null"})


def one_of(*words: str) -> Schema:
    return {"type": "string", "enum": list(words)}


def page_of(item: Schema, **more: Schema) -> Schema:
    link = nullable({"type": "string", "format": "uri"})
    return record(count=INTEGER, next=link, previous=link, results=list_of(item), **more)


WORDS = list_of(TEXT)
