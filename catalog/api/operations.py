"""What a route takes and gives, declared once: requests are read by it, and OpenAPI is built of it.

class Sizes(View):
    @operation(query={"suite": Parameter("Its name.")}, reply=record(runs=INTEGER))
    def get(self, request):
        '''The first sentence is the summary, and the rest the description.'''
        return Response({"runs": count(self.query.get("suite"))})
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.http import QueryDict

from catalog.core import shapes
from catalog.core.frozen import Catalog
from catalog.core.problems import InvalidError, Problem, suggest
from catalog.core.shapes.base import Schema

F = TypeVar("F", bound=Callable[..., Any])

JSON, MULTIPART = "application/json", "multipart/form-data"
_NO_ENTRIES = Catalog()


@dataclass(frozen=True)
class Parameter:
    help: str
    shape: shapes.Shape = field(default_factory=shapes.Text)
    repeated: bool = False
    required: bool = False

    def read(self, texts: Sequence[str]) -> Any:
        values = [self.shape.read(text, _NO_ENTRIES) for text in texts]
        if not self.repeated and len(values) > 1:
            raise shapes.MisfitError("may be given only once")
        return values if self.repeated else values[0]

    def schema(self) -> Schema:
        schema = self.shape.schema()
        schema.pop("maxLength", None)  # The limit on the whole address comes first.
        return {"type": "array", "items": schema} if self.repeated else schema


Parameters = Mapping[str, Parameter]


def switch(help_text: str) -> Parameter:
    return Parameter(help_text, shapes.Boolean())


PAGING = {
    "page": Parameter("The page's number, from 1.", shapes.Integer(minimum=1)),
    "page_size": Parameter(
        "Results per page: 100 by default, at most 10,000.", shapes.Integer(minimum=1)
    ),
}


@dataclass(frozen=True)
class Reply:
    description: str
    content: Mapping[str, Schema] = field(default_factory=dict)
    """The body's schema, by media type."""
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Operation:
    path: Parameters = field(default_factory=dict)
    query: Parameters = field(default_factory=dict)
    headers: Parameters = field(default_factory=dict)
    body: Schema | None = None
    upload: bool = False
    """Whether the body is a form with files, and not JSON."""
    other_bodies: Mapping[str, Schema] = field(default_factory=dict)
    """What else the body may be, by media type."""
    reply: Schema | None = None
    """The JSON of a 200."""
    replies: Mapping[int, Reply] = field(default_factory=dict)


def operation(**parts: Any) -> Callable[[F], F]:
    """Declare a handler's `Operation`. A part that depends on the view is a function of it."""

    def declare(handler: F) -> F:
        vars(handler)["operation_parts"] = parts
        return handler

    return declare


def operation_of(view: object, method: str, *only: str) -> Operation:
    """The handler's declaration or, to spare a request the schemas, only the parts named."""
    parts = getattr(getattr(view, method.lower(), None), "operation_parts", {})
    wanted = {name: part for name, part in parts.items() if name in only or not only}
    resolved = {name: part(view) if callable(part) else part for name, part in wanted.items()}
    return Operation(**resolved)


def read_query(parameters: Parameters, given: QueryDict) -> dict[str, Any]:
    """The values of the parameters that were given. A misspelt filter must not widen a list."""
    values, problems = {}, []
    for name in given:
        try:
            if name not in parameters:
                hint = suggest(name, parameters) if parameters else " This route takes none."
                raise shapes.MisfitError(f"unknown query parameter.{hint}")
            values[name] = parameters[name].read(given.getlist(name))
        except shapes.MisfitError as misfit:
            problems += misfit.under(name[:80])
    problems += [
        Problem("is required", path=(name,))
        for name, parameter in parameters.items()
        if parameter.required and name not in given
    ]
    if problems:
        raise InvalidError(problems)
    return values
