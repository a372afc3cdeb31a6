"""The runs: a page of them, all of them as a file, or one by its ID."""

from typing import Any

from django.http import HttpResponseBase
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.api.filtering import FILTERING, filters_of
from benchmarks.api.records import RESOLVED, RUN
from benchmarks.exports import FORMATS
from benchmarks.exports.lines import records
from benchmarks.exports.options import OPTIONS, Option
from benchmarks.exports.requests import prepare
from benchmarks.filters import selected_matrix
from benchmarks.matrix import Matrix
from benchmarks.questions.resolving import resolve, resolve_anywhere
from catalog.api.conditions import ETAG, IF_NONE_MATCH, NOT_MODIFIED, not_modified, revision_etag
from catalog.api.operations import JSON, PAGING, Parameter, Reply, operation, switch
from catalog.api.schemas import ANYTHING, TEXT, page_of
from catalog.api.transfers import NOTE, download, with_notes
from catalog.api.views import View, in_address
from catalog.core import shapes
from catalog.core.problems import suggest

_JOBS = "Benchgrid-Jobs"


class _Runs:
    """A matrix as the paginator wants it, which expands only the page that is asked for."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix

    def __len__(self) -> int:
        return self.matrix.count()

    def __getitem__(self, page: slice) -> list[dict[str, Any]]:
        return list(records(self.matrix.page(page.start, page.stop)))


class MatrixPage(View):
    @operation(query=FILTERING | PAGING, reply=page_of(RUN))
    def get(self, request: Request) -> Response:
        """List the selected runs, in the order of the exports."""
        return self.paged(_Runs(selected_matrix(filters_of(self.query))))


def _parameter(option: Option) -> Parameter:
    help_text = option.help + (f" For {', '.join(option.formats)}." if option.formats else "")
    if option.switch:
        return switch(help_text)
    return Parameter(help_text, shapes.Choice(*option.choices) if option.choices else shapes.Text())


_EXPORTED = Reply(
    "The export.",
    {form.content_type.partition(";")[0]: TEXT for form in FORMATS.values()}
    | dict.fromkeys((JSON, "application/yaml"), ANYTHING),
    ETAG
    | {
        _JOBS: "For a CI service, the number of jobs that have work.",
        NOTE: "What the command tells people, such as why no run is selected.",
    },
)


class Export(View):
    @operation(
        path={"format": Parameter("The format.", shapes.Choice(*FORMATS))},
        query=FILTERING | {name: _parameter(option) for name, option in OPTIONS.items()},
        headers=IF_NONE_MATCH,
        replies=NOT_MODIFIED | {200: _EXPORTED},
    )
    def get(self, request: Request, format: str) -> HttpResponseBase:
        """Download the selected runs: the same bytes as `export_matrix` writes."""
        if (name := format.lower()) not in FORMATS:
            raise NotFound(f"Unknown format {format[:80]!r}.{suggest(format, FORMATS)}")
        etag = revision_etag(name, sorted(self.query.items()))
        if unchanged := not_modified(request, etag):
            return unchanged
        export = prepare(name, filters_of(self.query), self.query)
        filename = f"matrix.{export.suffix}"
        response = download(request, export.chunks, export.content_type, filename, etag)
        if export.jobs is not None:
            response[_JOBS] = str(export.jobs)
        return with_notes(response, export.notes)

    def get_format_suffix(self, **kwargs: Any) -> None:
        """DRF would take `format` for the name of a renderer."""


class Run(View):
    @operation(
        path={"id": Parameter("A run ID, a module ID, a unique prefix of one, or an entry's key.")},
        query=FILTERING,
        reply=RESOLVED,
    )
    def get(self, request: Request, id: str) -> Response:
        """Say what an ID stands for, with its commands, as `resolve` does.

        Without filters, an ID that has left the matrix is found in the last snapshot to have it.
        """
        matrix = selected_matrix(filters) if (filters := filters_of(self.query)) else None
        with in_address():
            return Response(resolve_anywhere(id) if matrix is None else resolve(matrix, id))
