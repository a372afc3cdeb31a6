"""How a failure reaches the user: as JSON under /api/, and as a page elsewhere."""

import logging
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.core.exceptions import DisallowedHost, TooManyFieldsSent
from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from catalog.core.problems import (
    BenchgridError,
    ConflictError,
    InvalidError,
    NotFoundError,
    Problem,
    dotted,
)
from catalog.disk import is_disk_full

log = logging.getLogger(__name__)

DISK_FULL = "The server's disk is full. Try again once space has been freed."
DATABASE_DOWN = "The database is unavailable or busy. Try again in a moment."


@dataclass(frozen=True)
class Failure:
    status: int
    message: str
    problems: Sequence[Problem] = ()

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": "5"} if self.status == 503 else {}

    @property
    def body(self) -> dict[str, Any]:
        problems = [
            {
                "place": _sendable(problem.place),
                "field": _sendable(dotted(problem.path)),
                "message": _sendable(problem.message),
            }
            for problem in self.problems
        ]
        return {"detail": _sendable(self.message)} | ({"problems": problems} if problems else {})

    def reply(self, request: HttpRequest) -> HttpResponse:
        """Reads neither session nor database, which may be what failed."""
        if request.path.startswith(("/api/", "/healthz")):
            return JsonResponse(self.body, status=self.status, headers=self.headers)
        context = {"title": HTTPStatus(self.status).phrase, "message": _sendable(self.message)}
        page = render_to_string("benchgrid/failure.html", context)
        return HttpResponse(page, status=self.status, headers=self.headers)


def _sendable(text: str) -> str:
    """A message may quote a lone surrogate from the user's file, which UTF-8 cannot carry."""
    return text.encode(errors="backslashreplace").decode()


def refusal(request: HttpRequest, status: int, message: str) -> HttpResponse:
    return Failure(status, message).reply(request)


def describe_error(error: BaseException | None) -> Failure | None:
    """What to say of an error that is no bug of ours, else None."""
    if isinstance(error, BenchgridError):
        statuses = {NotFoundError: 404, ConflictError: 409, BenchgridError: 400}
        status = next(code for kind, code in statuses.items() if isinstance(error, kind))
        return Failure(
            status, str(error), error.problems if isinstance(error, InvalidError) else ()
        )
    if isinstance(error, DataError):
        return Failure(400, f"The database cannot hold a value: {error}")
    if is_disk_full(error) or isinstance(error, OperationalError | InterfaceError):
        log.error("%s: %s", type(error).__name__, error)  # It may name hosts, so only logged.
        return Failure(503, DISK_FULL if is_disk_full(error) else DATABASE_DOWN)
    return None


class FailureMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        failure = describe_error(error)
        return failure.reply(request) if failure else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The request is malformed."
    if isinstance(exception, DisallowedHost):
        message = "This host name is not the server's. Add it to BENCHGRID_ALLOWED_HOSTS."
    elif isinstance(exception, TooManyFieldsSent):
        message = "The request has too many fields."
    return refusal(request, 400, message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 403, str(exception) or "Your role does not allow this.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 404, "Nothing is at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    """Also reached by errors outside a view, such as a session that cannot be saved."""
    unexpected = "Something went wrong. The server's log has the details."
    return (describe_error(sys.exception()) or Failure(500, unexpected)).reply(request)
