"""Files that go up, and files that come down."""

import tempfile
from collections.abc import Iterable
from itertools import chain
from typing import TypeVar

from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from rest_framework.request import Request

from catalog.api.schemas import FILE, list_of, record
from catalog.core.problems import BenchgridError

ONE_FILE = record(file=FILE)
SEVERAL_FILES = record(file=list_of(FILE) | {"minItems": 1})

NOTE = "Benchgrid-Note"

R = TypeVar("R", bound=HttpResponseBase)

_WHOLE_BYTES = 2**20
_LONGEST_NOTE = 2000  # Proxies refuse a reply whose headers pass 4 kB.


def uploads(request: Request) -> list[UploadedFile]:
    """The files in the form's field `file`."""
    # An option in the form, such as dry_run, must not be passed over.
    if others := [*request.POST, *(name for name in request.FILES if name != "file")]:
        raise BenchgridError(
            f"The form's field {others[0][:80]!r} is not read. Send files in the field 'file' "
            "(curl -F file=@NAME), and options as query parameters."
        )
    if not (files := request.FILES.getlist("file")):
        raise BenchgridError("Send a file in the form's field 'file' (curl -F file=@NAME).")
    return list(files)


def one_upload(request: Request) -> UploadedFile:
    first, *others = uploads(request)
    if others:
        raise BenchgridError("Send one file at a time.")
    return first


def streamed(request: Request, chunks: Iterable[bytes], content_type: str) -> HttpResponseBase:
    """A reply whose end the client can be sure of: by its length, or by the stream's last chunk."""
    rest, first, size = iter(chunks), [], 0
    for chunk in rest:  # An error this early can still be answered as one.
        first.append(chunk)
        if (size := size + len(chunk)) > _WHOLE_BYTES:
            break
    else:
        return HttpResponse(b"".join(first), content_type)
    if request.method == "HEAD":
        return StreamingHttpResponse([], content_type)
    if request.META.get("SERVER_PROTOCOL") == "HTTP/1.0":
        # It has no chunks, so a stream that broke off would look whole.
        file = tempfile.TemporaryFile()  # noqa: SIM115  (The response closes it.)
        file.writelines(chain(first, rest))
        file.seek(0)
        return FileResponse(file, content_type=content_type)
    return StreamingHttpResponse(chain(first, rest), content_type)


def with_notes(response: R, notes: list[str]) -> R:
    """What a command would tell people, for a reply whose body has no place for it."""
    if notes:
        response[NOTE] = " ".join(notes).encode("unicode_escape").decode()[:_LONGEST_NOTE].strip()
    return response


def download(
    request: Request, chunks: Iterable[bytes], content_type: str, filename: str, etag: str
) -> HttpResponseBase:
    response = streamed(request, chunks, content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response["Cache-Control"] = "private, no-cache"
    response["ETag"] = etag
    return response
