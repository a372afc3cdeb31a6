"""JSON Schemas of entries and of the catalog file, from the shapes and the tables' help text."""

from typing import Any

from catalog.core import shapes
from catalog.core.documents import FORMAT_VERSION
from catalog.core.entries import KINDS, Axis, AxisValue, KeyedEntry, Kind
from catalog.core.marks import MARK_FIELD
from catalog.core.shapes.base import Schema
from catalog.models import column_of

_ID = {"type": "string", "format": "uuid", "description": "The primary key, which never changes."}
_SCALAR = ["string", "number", "boolean"]


def entry_schema(kind: Kind, *, nested: bool = False) -> Schema:
    """An entry's document. A `nested` one stands inside the entry that is its scope."""
    schema = shapes.RecordOf(kind).schema()
    properties: dict[str, Schema] = {"id": _ID}
    for name, field in shapes.fields_of(kind).items():
        if not (nested and name in kind.scope_fields):
            help_text = str(column_of(kind, field).help_text)
            properties[name] = {"description": help_text, **schema["properties"][name]}
    if kind is Axis:
        values = {"type": "array", "items": entry_schema(AxisValue, nested=True)}
        properties["values"] = {"description": "Its values, other than the default.", **values}

    required = [name for name in schema["required"] if name in properties]
    always = [name for name in required if name in ("name", *kind.scope_fields)]
    if issubclass(kind, KeyedEntry) and always != required:
        reserved = {"required": ["reserved"], "properties": {"reserved": {"not": {"const": False}}}}
        schema |= {"if": reserved, "else": {"required": required}}
        required = always
    return schema | {"properties": properties, "required": required}


def file_schema() -> Schema:
    """What an editor checks a catalog file against as it is typed."""
    header = {
        "$schema": {"type": "string"},
        "version": {
            "description": "The version of the file format.",
            **shapes.Integer(1, FORMAT_VERSION).schema(),
        },
        "name": {
            "description": "The origin of the file's entries. By default, the file's stem.",
            **shapes.Name().schema(),
        },
        MARK_FIELD: {
            "description": "In an export: the catalog that it was made from, so that importing "
            "it undoes no later change.",
            **shapes.Text().schema(),
        },
        "include": {
            "description": "Other files by relative path, or starter toolchains as builtin:NAME.",
            **shapes.ListOf(shapes.Text()).schema(),
        },
    }
    sections = {kind.section: {"type": "array", "items": entry_schema(kind)} for kind in KINDS}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Benchgrid catalog",
        "type": "object",
        "properties": {name: _as_typed(part) for name, part in (header | sections).items()},
        "additionalProperties": False,
    }


def _as_typed(schema: Schema) -> Schema:
    """The schema, widened to what files may say: `version: 1.10` is text, a word a list of one."""
    wide: dict[str, Any] = dict(schema)
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            wide[keyword] = _as_typed(schema[keyword])
    if "properties" in schema:
        wide["properties"] = {name: _as_typed(part) for name, part in schema["properties"].items()}
    if choices := wide.pop("oneOf", None) or wide.pop("anyOf", None):
        wide["anyOf"] = [_as_typed(choice) for choice in choices]

    own, item = schema.get("type"), schema.get("items", {}).get("type")
    if own == "string":
        wide["type"] = [*_SCALAR, "null"]
    elif item in ("string", "integer"):
        wide["type"] = [own, *(_SCALAR if item == "string" else [item]), "null"]
    elif own == "boolean":
        del wide["type"]
        wide["enum"] = [True, False, "yes", "no", "on", "off", None]
    elif own and own != "null":
        wide["type"] = [own, "null"]
    return wide
