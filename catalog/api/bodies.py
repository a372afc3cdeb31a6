"""JSON bodies that are not entries: one Struct both reads a body and describes it."""

from typing import Any, TypeVar

import msgspec

from catalog.api.schemas import either, list_of
from catalog.core.problems import BenchgridError
from catalog.core.shapes.base import Schema

T = TypeVar("T")

MAX_BATCH = 100_000


def read_body(data: Any, form: type[T]) -> T:
    try:
        return msgspec.convert(data, form)
    except msgspec.ValidationError as error:
        raise BenchgridError(f"The body does not fit. {str(error)[:500]}.") from None


def body_schema(form: type[msgspec.Struct]) -> Schema:
    _, components = msgspec.json.schema_components([form])
    return components[form.__name__]


def one_or_many(schema: Schema) -> Schema:
    return either(schema, list_of(schema, MAX_BATCH))


def check_batch(items: list[Any]) -> None:
    if len(items) > MAX_BATCH:
        raise BenchgridError(f"The list has {len(items):,} items; the limit is {MAX_BATCH:,}.")
