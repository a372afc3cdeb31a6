"""Uploads that say which ops a model uses, and which a backend has."""

from typing import BinaryIO, cast

from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api.documents import OUTCOME, reported
from catalog.api.operations import Parameter, operation, switch
from catalog.api.schemas import INTEGER, TEXT, WORDS, either, list_of, map_of, nullable, record
from catalog.api.transfers import ONE_FILE, one_upload
from catalog.api.writing import FORCE, WRITING, WritingView
from catalog.editing import notes
from catalog.files.source import Source
from catalog.ops.inspection import describe, read_model
from catalog.ops.saving import import_table, save_ops
from catalog.permissions import Scope, require

_COUNTS = map_of(INTEGER)
_INSPECTION = record(
    "Inspection",
    {"saved": OUTCOME},
    format=TEXT,
    dialect=TEXT,
    opsets=_COUNTS,
    nodes=INTEGER,
    ops=_COUNTS,
    ops_by_data_type=map_of(_COUNTS),
    dynamic_ops=_COUNTS,
    custom_ops=WORDS,
    data_types=WORDS,
    inputs=list_of(
        record(
            name=TEXT,
            type=TEXT,
            data_type=nullable(TEXT),
            shape=nullable(list_of(either(INTEGER, TEXT))),
            dynamic_dimensions=list_of(INTEGER),
        )
    ),
)


class InspectModel(WritingView):
    parser_classes = [MultiPartParser]
    post_scope = Scope.READ

    @operation(
        query={"save": Parameter("Make these the ops of this model.")} | WRITING,
        body=ONE_FILE,
        upload=True,
        reply=_INSPECTION,
    )
    def post(self, request: Request) -> Response:
        """List the ops, inputs and data types of an ONNX, TFLite or .pt2 file.

        None of the file is run or kept. A read token may call this, unless it saves.
        """
        if saving := "save" in self.query:
            require(request, Scope.WRITE)
        upload = one_upload(request)
        graph = read_model(cast(BinaryIO, upload.file), upload.name or "")
        answer = describe(graph)
        if saving:
            author = self.author(notes.read_ops(upload.name or ""))
            outcome = save_ops(self.query["save"], graph, author, dry_run=self.dry_run)
            answer["saved"] = reported(outcome)
        return Response(answer)


class ImportOps(WritingView):
    parser_classes = [MultiPartParser]

    @operation(
        query={
            "backend": Parameter("By default, the one that the rows name."),
            "op_version": Parameter("By default, the one that the rows name."),
            "use": switch("Put this version in force."),
            **FORCE,
            **WRITING,
        },
        body=ONE_FILE,
        upload=True,
        reply=OUTCOME,
    )
    def post(self, request: Request) -> Response:
        """Load one version of a backend's op table, as `import_ops` does."""
        source = Source.uploaded(one_upload(request))
        outcome = import_table(
            source,
            self.author(notes.imported([source])),
            backend=self.query.get("backend", ""),
            version=self.query.get("op_version", ""),
            use=self.query.get("use", False),
            dry_run=self.dry_run,
            force=self.query.get("force", False),
        )
        return Response(reported(outcome))
