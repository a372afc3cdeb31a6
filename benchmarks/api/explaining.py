"""What runs where, and why not."""

from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.api.filtering import FILTERING, SNAPSHOT, catalog_of, filters_of
from benchmarks.questions.backends import select_backend
from benchmarks.questions.explaining import CELL, EXPLAIN_FILTERS, STATES, explain_named
from catalog.api.documents import RUN_NAMES
from catalog.api.operations import Parameter, operation
from catalog.api.schemas import (
    BOOLEAN,
    INTEGER,
    TEXT,
    WORDS,
    list_of,
    map_of,
    nullable,
    one_of,
    record,
)
from catalog.api.views import View

_REASONS = list_of(record("Reason", code=TEXT, message=TEXT, rule=TEXT, link=TEXT))


class Explain(View):
    @operation(
        query={name: Parameter("Its name, alias or key.", required=True) for name in CELL}
        | {name: FILTERING[name] for name in EXPLAIN_FILTERS},
        reply=record(
            "Explanation",
            **dict.fromkeys(CELL, TEXT),
            in_matrix=BOOLEAN,
            state=one_of("in_matrix", *STATES),
            suites=WORDS,
            count=INTEGER,
            runs=RUN_NAMES,
            reasons=_REASONS,
            skipped=_REASONS,
            unknown=WORDS,
            alternatives=map_of(WORDS),
        ),
    )
    def get(self, request: Request) -> Response:
        """Say why a cell is in the matrix, or every reason why not and what would work instead."""
        model, config, device = (self.query[name] for name in CELL)
        catalog, filters = catalog_of(self.query), filters_of(self.query)
        return Response(explain_named(catalog, model, config, device, filters))


class SelectBackend(View):
    @operation(
        query={
            "toolchain": Parameter("Whose backends to choose from.", required=True),
            "format": Parameter("The model's format.", required=True),
            "device": Parameter("Only the backends that are available on this device."),
            "device_kind": Parameter("In place of a device."),
            **SNAPSHOT,
        },
        reply=record(
            "BackendChoice",
            backends=WORDS,
            printed_as=WORDS,
            unavailable=WORDS,
            code=nullable(one_of("none_fits", "not_available")),
            reason=nullable(TEXT),
        ),
    )
    def get(self, request: Request) -> Response:
        """List the usable backends, best first. With none, `code` and `reason` say why."""
        query = self.query
        target = {name: query.get(name, "") for name in ("device", "device_kind")}
        return Response(
            select_backend(catalog_of(query), query["toolchain"], query["format"], **target)
        )
