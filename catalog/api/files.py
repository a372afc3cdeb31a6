"""The catalog as files."""

from django.http import HttpResponseBase
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from catalog import store
from catalog.api.conditions import ETAG, IF_NONE_MATCH, NOT_MODIFIED, not_modified, revision_etag
from catalog.api.documents import OUTCOME, reported
from catalog.api.operations import JSON, Parameter, Reply, operation, switch
from catalog.api.schemas import ANYTHING, map_of
from catalog.api.transfers import SEVERAL_FILES, as_source, download, uploads
from catalog.api.views import View
from catalog.api.writing import FORCE, WRITING, WritingView
from catalog.core import shapes
from catalog.files.schema import file_schema
from catalog.files.writing import FORMATS, catalog_document, dump
from catalog.importing import import_files

_MEDIA_TYPES = {"yaml": "application/yaml", "json": JSON}
_DOCUMENT = map_of(ANYTHING)


class CatalogFile(WritingView):
    parser_classes = [MultiPartParser]

    @operation(
        query={"format": Parameter("The default is yaml.", shapes.Choice(*FORMATS))},
        headers=IF_NONE_MATCH,
        replies=NOT_MODIFIED
        | {200: Reply("A catalog file.", dict.fromkeys(_MEDIA_TYPES.values(), _DOCUMENT), ETAG)},
    )
    def get(self, request: Request) -> HttpResponseBase:
        """Export the catalog, as `export_catalog` does."""
        suffix = self.query.get("format", "yaml")
        etag = revision_etag(suffix)
        if unchanged := not_modified(request, etag):
            return unchanged
        content = dump(catalog_document(store.current()), suffix)
        return download(request, [content], _MEDIA_TYPES[suffix], f"catalog.{suffix}", etag)

    @operation(
        query={
            **WRITING,
            "prune": switch("Retire what these files brought and now lack."),
            **FORCE,
        },
        body=SEVERAL_FILES,
        upload=True,
        reply=OUTCOME,
    )
    def post(self, request: Request) -> Response:
        """Import files as one transaction, as `import_catalog` does.

        An uploaded file may include only built-ins; send any others along with it.
        """
        sources = [as_source(upload) for upload in uploads(request)]
        outcome = import_files(
            sources,
            self.author("Imported " + ", ".join(source.name for source in sources)),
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
