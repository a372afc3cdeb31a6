"""The base of every API view."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rest_framework.exceptions import NotFound, UnsupportedMediaType
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api.openapi import DeclaredSchema
from catalog.api.operations import operation_of, read_query
from catalog.core.problems import BenchgridError, NotFoundError


class View(GenericAPIView[Any]):
    """Each handler says with `@operation` what it takes, and finds its parameters in `query`."""

    schema = DeclaredSchema()
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]
    query: dict[str, Any]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in self.allowed_methods:
            declared = operation_of(self, request.method, "query")
            self.query = read_query(declared.query, request.query_params)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, UnsupportedMediaType):
            wanted = " or ".join(parser.media_type for parser in self.get_parsers())
            exc = UnsupportedMediaType("", f"{exc.detail} Send it as {wanted}.")
        # 404 is for the address alone: an unknown name in a filter or a body is a bad request.
        is_name = isinstance(exc, NotFoundError)
        return super().handle_exception(BenchgridError(str(exc)) if is_name else exc)

    def paged(self, items: Any, present: Callable[[Any], Any] = lambda item: item) -> Response:
        """The requested page of anything that has a length and slices."""
        return self.get_paginated_response(list(map(present, self.paginate_queryset(items) or ())))


@contextmanager
def in_address() -> Iterator[None]:
    """A name that this block does not find came from the address, which makes it a 404."""
    try:
        yield
    except NotFoundError as error:
        raise NotFound(str(error)) from None
