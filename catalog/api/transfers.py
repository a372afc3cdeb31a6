"""Files that go up, and files that come down."""

import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from rest_framework.request import Request

from catalog.api.schemas import FILE, list_of, record
from catalog.core.problems import BenchgridError
from catalog.files.source import Source

ONE_FILE = record(file=FILE)
SEVERAL_FILES = record(file=list_of(FILE) | {"minItems": 1})

_CHUNKS_AHEAD = 8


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


def as_source(upload: UploadedFile) -> Source:
    return Source(upload.name or "", upload.read())


def download(
    request: Request, chunks: Iterable[bytes], content_type: str, filename: str, etag: str
) -> HttpResponseBase:
    """A file whose end the client can be sure of: by its length, or by the stream's last chunk."""
    rest: Iterator[bytes] = iter(chunks)
    first = list(islice(rest, _CHUNKS_AHEAD))  # An error here can still be answered as one.
    response: HttpResponseBase
    if len(first) < _CHUNKS_AHEAD:
        response = HttpResponse(b"".join(first))
    elif request.method == "HEAD":
        response = StreamingHttpResponse([])
    elif request.META.get("SERVER_PROTOCOL") == "HTTP/1.0":
        # It has no chunks, so a stream that broke off would look whole.
        file = tempfile.TemporaryFile()  # noqa: SIM115  (The response closes it.)
        file.writelines(chain(first, rest))
        file.seek(0)
        response = FileResponse(file)
    else:
        response = StreamingHttpResponse(chain(first, rest))
    response["Content-Type"] = content_type
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response["Cache-Control"] = "private, no-cache"
    response["ETag"] = etag
    return response
