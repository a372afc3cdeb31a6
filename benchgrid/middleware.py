"""What holds for every request: the health check, the content policy, and limits."""

import threading
from collections.abc import Callable, Iterator

from django.conf import settings
from django.http import (
    HttpRequest,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
    JsonResponse,
    StreamingHttpResponse,
)
from django.middleware.common import CommonMiddleware

from benchgrid.failures import refusal
from benchgrid.models import Installation

Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
STALL_SECONDS = 300


def health(respond: Handler) -> Handler:
    """Answer /healthz before the host and TLS checks, since load balancers ask by address."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path not in ("/healthz", "/healthz/"):
            return respond(request)
        Installation.objects.exists()  # A database that fails makes this a 503.
        return JsonResponse({"status": "ok"}, headers={"Cache-Control": "no-store"})

    return middleware


def content_security_policy(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class _RedirectKeepingMethod(HttpResponsePermanentRedirect):
    status_code = 308


class Common(CommonMiddleware):
    """Adds a missing last slash. After a 301, clients would repeat a POST as a GET, and succeed."""

    response_redirect_class = _RedirectKeepingMethod


def request_limits(respond: Handler) -> Handler:
    """Refuse, before the body is read, what no view could take."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE  # Django applies it to neither files nor DRF.
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            return refusal(request, 413, f"The upload is over the limit of {limit >> 20} MB.")
        if not length and "Transfer-Encoding" in request.headers:
            # Django would read such a body as empty.
            return refusal(request, 411, "Send the body with a Content-Length, not in chunks.")
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(request, 400, "The address holds a NUL character.")
        return respond(request)

    return middleware


def stream_limit(respond: Handler) -> Handler:
    """Keep a sixth of the threads free of downloads, which last as long as their readers like."""
    slots = threading.BoundedSemaphore(settings.SERVER_THREADS * 5 // 6)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        if not isinstance(response, StreamingHttpResponse):
            return response
        if not slots.acquire(blocking=False):
            return refusal(request, 503, "Too many downloads are under way. Try again in a moment.")
        response.streaming_content = _Download(iter(response), slots)
        if client := request.META.get("gunicorn.socket"):
            client.settimeout(STALL_SECONDS)
        return response

    return middleware


class _Download:
    """Frees its slot on `close`. A generator's `finally` would not run if it never started."""

    def __init__(self, chunks: Iterator[bytes], slots: threading.Semaphore) -> None:
        self.chunks = chunks
        self.close = slots.release

    def __iter__(self) -> Iterator[bytes]:
        return self.chunks
