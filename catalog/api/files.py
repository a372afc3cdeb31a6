"""The catalog as files."""

from django.http import HttpResponseBase
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from catalog import store
from catalog.api.conditions import ETAG, IF_NONE_MATCH, NOT_MODIFIED, not_modified, revision_etag
from catalog.api.documents import OUTCOME, reported
from catalog.api.operations import Parameter, Reply, operation, switch
from catalog.api.schemas import ANYTHING, FILE, map_of
from catalog.api.transfers import SEVERAL_FILES, download, uploads
from catalog.api.views import View
from catalog.api.writing import FORCE, WRITING, WritingView
from catalog.core import shapes
from catalog.editing import notes
from catalog.files.exporting import MEDIA_TYPES, exported
from catalog.files.schema import file_schema
from catalog.files.source import Source
from catalog.files.tables import FLAT_KINDS
from catalog.files.writing import FORMATS
from catalog.importing import import_files

_DOCUMENT = map_of(ANYTHING)
_FILES = {
    media_type.partition(";")[0]: _DOCUMENT if name in FORMATS else FILE
    for name, media_type in MEDIA_TYPES.items()
}
_KIND = Parameter(f"The kind of entry in a CSV or XLSX table: {', '.join(FLAT_KINDS)}.")


class CatalogFile(WritingView):
    parser_classes = [MultiPartParser]

    @operation(
        query={
            "format": Parameter(
                "The default is yaml, or csv for a kind.", shapes.Choice(*MEDIA_TYPES)
            ),
            "kind": _KIND,
        },
        headers=IF_NONE_MATCH,
        replies=NOT_MODIFIED | {200: Reply("A catalog file, or a table.", _FILES, ETAG)},
    )
    def get(self, request: Request) -> HttpResponseBase:
        """Export the catalog, as `export_catalog` does."""
        wanted = self.query.get("format", ""), self.query.get("kind", "")
        etag = revision_etag(*wanted)
        if unchanged := not_modified(request, etag):
            return unchanged
        file = exported(store.current(), *wanted)
        return download(request, [file.content], file.media_type, file.filename, etag)

    @operation(
        query={
            **WRITING,
            "prune": switch("Retire what these files brought and now lack."),
            **FORCE,
            "kind": _KIND,
        },
        body=SEVERAL_FILES,
        upload=True,
        reply=OUTCOME,
    )
    def post(self, request: Request) -> Response:
        """Import files as one transaction, as `import_catalog` does.

        An uploaded file may include only built-ins; send any others along with it.
        """
        sources = [Source.uploaded(file, self.query.get("kind", "")) for file in uploads(request)]
        outcome = import_files(
            sources,
            self.author(notes.imported(sources)),
            dry_run=self.dry_run,
            prune=self.query.get("prune", False),
            force=self.query.get("force", False),
        )
        return Response(reported(outcome))


class FileSchema(View):
    @operation(reply=_DOCUMENT)
    def get(self, request: Request) -> Response:
        """Get the JSON Schema of catalog files, for an editor."""
        return Response(file_schema())
