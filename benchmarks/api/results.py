"""Results: sending them, reading them back, and comparing two commits."""

from io import BytesIO
from typing import IO, Any, get_args

from django.db.models import QuerySet
from django.http import HttpResponseBase
from rest_framework.exceptions import NotFound
from rest_framework.parsers import BaseParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.api import result_schemas as schemas
from benchmarks.api.filtering import FILTERING, filters_of
from benchmarks.markup import REPORT_FORMATS
from benchmarks.models import Measurement, Upload
from benchmarks.reports.result import Status
from benchmarks.results import comparing, durations, exporting, importing, selecting, wording
from benchmarks.results.bulk import among
from benchmarks.results.uploads import describe, find_upload, withdraw
from catalog.api.documents import OUTCOME, reported
from catalog.api.operations import JSON, MULTIPART, PAGING, Parameter, Reply, operation, switch
from catalog.api.schemas import TEXT, page_of
from catalog.api.transfers import SEVERAL_FILES, streamed, uploads
from catalog.api.views import View, in_address
from catalog.api.writing import WRITING, WritingView
from catalog.core import shapes
from catalog.core.problems import suggest
from catalog.permissions import Scope, actor

_SELECTING = FILTERING | {
    "commit": Parameter(selecting.HELP["commit"], repeated=True),
    "status": Parameter(selecting.HELP["status"], shapes.Choice(*get_args(Status)), repeated=True),
}
_UPLOAD = {"number": Parameter("The upload's number.", shapes.Integer(minimum=1))}


class _AnyBody(BaseParser):
    """A file's content tells its form, whatever type the client gives it."""

    media_type = "*/*"

    def parse(self, stream: IO[bytes], media_type: Any = None, parser_context: Any = None) -> Any:
        return {"stream": stream}


class Results(View):
    parser_classes = [MultiPartParser, _AnyBody]
    post_scope = Scope.RESULTS

    @operation(query=_SELECTING | PAGING, reply=page_of(schemas.RECORDED))
    def get(self, request: Request) -> Response:
        """List the stored results, the last to arrive first."""
        keys = _selected(self.query).order_by("-pk").values_list("pk", flat=True)
        page = Measurement.objects.filter(pk__in=among(self.paginate_queryset(keys) or ()))
        return self.get_paginated_response(exporting.rows_of(page.order_by("-pk")))

    @operation(
        query={name: Parameter(text) for name, text in importing.HELP.items()}
        | {"dry_run": switch("Check and count, but store nothing.")},
        body=schemas.SENT,
        other_bodies={"application/x-ndjson": TEXT, MULTIPART: SEVERAL_FILES},
        replies={
            200: Reply("Nothing new was stored.", {JSON: schemas.RECEIPT}),
            201: Reply("Results were stored.", {JSON: schemas.RECEIPT}),
        },
    )
    def post(self, request: Request) -> Response:
        """Record results for a commit, as `import_results` does: all of them, or none."""
        if request.content_type.lower().startswith(MULTIPART):
            files: list[tuple[str, Any]] = [(file.name or "", file) for file in uploads(request)]
        else:
            files = [("The request's body", dict(request.data).get("stream", BytesIO()))]
        receipt = importing.import_results(files, actor(request), **self.query)
        return Response(receipt._asdict(), 201 if receipt.upload else 200)


class UploadList(View):
    @operation(query=PAGING, reply=page_of(schemas.UPLOAD))
    def get(self, request: Request) -> Response:
        """List the imports that stored results, newest first."""
        return self.paged(Upload.objects.all(), describe)


class UploadDetail(View):
    @operation(path=_UPLOAD, reply=schemas.UPLOAD)
    def get(self, request: Request, number: int) -> Response:
        """Describe an upload."""
        with in_address():
            return Response(describe(find_upload(number)))

    @operation(path=_UPLOAD, reply=schemas.UPLOAD)
    def delete(self, request: Request, number: int) -> Response:
        """Delete the results that an upload stored, as `withdraw_results` does."""
        with in_address():
            return Response(describe(withdraw(number, actor(request))))


class Export(View):
    @operation(
        path={"name": Parameter("The format.", shapes.Choice(*exporting.FORMATS))},
        query=_SELECTING,
        replies={200: Reply("The results.", {"application/x-ndjson": TEXT, "text/csv": TEXT})},
    )
    def get(self, request: Request, name: str) -> HttpResponseBase:
        """Download the stored results: the same bytes as `export_results` writes."""
        if (form := exporting.FORMATS.get(name.lower())) is None:
            raise NotFound(f"Unknown format {name[:80]!r}.{suggest(name, exporting.FORMATS)}")
        response = streamed(request, form.write(_selected(self.query)), form.content_type)
        response["Content-Disposition"] = f'attachment; filename="results.{name.lower()}"'
        return response


class Compare(View):
    @operation(
        query={
            name: Parameter(text, required=name in ("base", "head"))
            for name, text in comparing.HELP.items()
        }
        | {"format": Parameter("The default is json.", shapes.Choice(*REPORT_FORMATS))}
        | FILTERING,
        replies={
            200: Reply(
                "The comparison.",
                dict.fromkeys(REPORT_FORMATS.values(), TEXT) | {JSON: schemas.COMPARISON},
                {"Benchgrid-Passed": "false if a run has a verdict of fail_on, and else true."},
            )
        },
    )
    def get(self, request: Request) -> HttpResponseBase:
        """Compare the results of two commits, as `compare` does."""
        given = {name: self.query[name] for name in comparing.HELP if name in self.query}
        comparison = comparing.compare(filters=filters_of(self.query), **given)
        form = self.query.get("format", "json")
        content_type = f"{REPORT_FORMATS[form]}; charset=utf-8"
        response = streamed(request, wording.written(comparison, form), content_type)
        response["Benchgrid-Passed"] = "false" if comparison.failures else "true"
        return response


class UpdateDurations(WritingView):
    @operation(query=WRITING, reply=OUTCOME)
    def post(self, request: Request) -> Response:
        """Fit the shards' weights to the latest results, as `update_durations` does."""
        outcome = durations.update_durations(self.author(durations.NOTE), dry_run=self.dry_run)
        return Response(reported(outcome))


def _selected(query: dict[str, Any]) -> QuerySet[Measurement]:
    commits, statuses = query.get("commit", ()), query.get("status", ())
    return selecting.selected_results(filters_of(query), commits, statuses)
