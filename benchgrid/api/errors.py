"""API errors, in one shape: `detail`, and `problems` where fields are at fault."""

from collections.abc import Iterator
from typing import Any

from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from benchgrid.failures import describe_error
from catalog.core.problems import InvalidError, Path, Problem

_TEXT = {"type": "string"}
_PROBLEM = {"type": "object", "properties": {"place": _TEXT, "field": _TEXT, "message": _TEXT}}
_ERROR = {
    "type": "object",
    "required": ["detail"],
    "properties": {"detail": _TEXT, "problems": {"type": "array", "items": _PROBLEM}},
}
_FROM_THE_SERVER = {
    status: {"description": f"{part} too long to be read.", "content": {"text/html": {}}}
    for status, part in (("414", "The address is"), ("431", "The headers are"))
}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, ValidationError):
        error = InvalidError(_problems(error.detail))
    if failure := describe_error(error):
        return Response(failure.body, failure.status, headers=failure.headers)
    return exception_handler(error, context)


def _problems(detail: Any, path: Path = ()) -> Iterator[Problem]:
    if isinstance(detail, dict):
        for field, inner in detail.items():
            yield from _problems(inner, path if field == "non_field_errors" else (*path, field))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _problems(inner, path if isinstance(inner, str) else (*path, index))
    else:
        yield Problem(str(detail), path=path)


def describe(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Add the error replies to every operation of the OpenAPI schema."""
    result.setdefault("components", {}).setdefault("schemas", {})["Error"] = _ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    replies = {"4XX": "The request was refused.", "503": "Try again later."}
    for operations in result["paths"].values():
        for operation in operations.values():
            for status, text in replies.items():
                operation["responses"].setdefault(status, {"description": text, "content": content})
            operation["responses"] |= _FROM_THE_SERVER
    return result
