"""ETags, and the requests that depend on them."""

import hashlib
from typing import Any

import orjson
from django.conf import settings
from django.http import HttpResponseNotModified
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from catalog.api.operations import Parameter, Reply
from catalog.store.reading import latest

ETAG = {"ETag": "Changes whenever the body does."}
IF_MATCH = {"If-Match": Parameter("The ETag that you read. If it is stale, the answer is 412.")}
IF_NONE_MATCH = {"If-None-Match": Parameter("The ETag that you have. If it holds, you get 304.")}
NOT_MODIFIED = {304: Reply("What you have is current.", headers=ETAG)}


class PreconditionError(APIException):
    status_code = 412
    default_detail = "The entry was changed since you read it. Read it again, and redo your edit."


def etag_of(value: Any) -> str:
    return f'"{hashlib.sha256(orjson.dumps(value)).hexdigest()[:32]}"'


def revision_etag(*request: Any) -> str:
    """The ETag of whatever follows from the catalog and the request. Take it before the catalog.

    A write in between then costs the client one more download, where the other order would leave
    it with an old body under a new ETag.
    """
    return etag_of([settings.VERSION, latest().token, request])


def require_match(request: Request, etag: str) -> None:
    if "If-Match" in request.headers and not _lists(request.headers["If-Match"], etag):
        raise PreconditionError


def not_modified(request: Request, etag: str) -> HttpResponseNotModified | None:
    current = _lists(request.headers.get("If-None-Match", ""), etag)
    return HttpResponseNotModified(headers={"ETag": etag}) if current else None


def _lists(header: str, etag: str) -> bool:
    """A proxy that compresses marks our ETags as weak, and shells eat quotes: both still count."""
    tags = {tag.strip().removeprefix("W/").strip('"') for tag in header.split(",")}
    return not tags.isdisjoint(("*", etag.strip('"')))
