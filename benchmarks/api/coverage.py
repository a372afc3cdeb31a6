"""Models' ops against backends' tables."""

from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.api.filtering import FILTERING, SNAPSHOT, catalog_of, filters_of
from benchmarks.coverage import compare_tables, coverage
from catalog.api.documents import FIELD_CHANGES
from catalog.api.operations import PAGING, Parameter, operation
from catalog.api.schemas import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    TEXT,
    WORDS,
    list_of,
    nullable,
    one_of,
    page_of,
    record,
)
from catalog.api.views import View

_TARGET = {"compile_config": nullable(TEXT), "backend": TEXT}
_CELL = record(
    "Coverage",
    model=TEXT,
    **_TARGET,
    op_version=nullable(TEXT),
    fallback=BOOLEAN,
    state=one_of("full", "partial", "unknown", "incompatible"),
    nodes=nullable(INTEGER),
    supported=nullable(INTEGER),
    share=nullable(NUMBER),
    unsupported=list_of(record(op=TEXT, count=INTEGER, cause=TEXT, detail=TEXT)),
    reason=nullable(record(code=TEXT, message=TEXT, fix=TEXT)),
)
_MISSING_OP = record(
    "MissingOp",
    **_TARGET,
    op=TEXT,
    completes=INTEGER,
    completed_models=WORDS,
    models=INTEGER,
    nodes=INTEGER,
    causes=WORDS,
)
_MODELS = list_of(record(**{"model": TEXT, "from": NUMBER, "to": NUMBER, "ops": WORDS}))


class Coverage(View):
    @operation(
        query={
            **FILTERING,
            "op_version": Parameter("Use this version of the op table, not the one in force."),
            **PAGING,
        },
        reply=page_of(_CELL, missing_ops=list_of(_MISSING_OP)),
    )
    def get(self, request: Request) -> Response:
        """Give the share of each model's nodes that a backend supports, and the ops it lacks.

        `missing_ops` ranks those of all pages by how many models each would complete.
        """
        query = self.query
        report = coverage(catalog_of(query), filters_of(query), query.get("op_version", ""))
        response = self.paged(report["results"])
        response.data["missing_ops"] = report["missing_ops"]
        return response


class CompareOps(View):
    @operation(
        query={
            "backend": Parameter("Whose tables to compare.", required=True),
            "old": Parameter("The earlier version.", required=True),
            "new": Parameter("By default, the version in force."),
            **SNAPSHOT,
        },
        reply=record(
            "OpComparison",
            **dict.fromkeys(("backend", "old", "new"), TEXT),
            added=WORDS,
            removed=WORDS,
            changed=list_of(record(op=TEXT, fields=FIELD_CHANGES)),
            gain=_MODELS,
            lose=_MODELS,
            unknown=WORDS,
        ),
    )
    def get(self, request: Request) -> Response:
        """Compare two versions of an op table: the ops, and the models that gain or lose."""
        backend, old, new = (self.query.get(name, "") for name in ("backend", "old", "new"))
        return Response(compare_tables(catalog_of(self.query), backend, old, new))
