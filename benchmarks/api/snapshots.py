"""Snapshots, and what differs between two of them."""

from urllib.parse import quote

import msgspec
from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.api.filtering import FILTERING, filters_of
from benchmarks.diffs.report import diff
from benchmarks.diffs.sides import DIFF_FILTERS
from benchmarks.markup import REPORT_FORMATS
from benchmarks.matrix.changes.runs import VERDICTS
from benchmarks.models import Snapshot
from benchmarks.snapshots import storage
from benchmarks.snapshots.past import take
from catalog.api.bodies import body_schema, read_body
from catalog.api.documents import FIELD_CHANGES, RUN_NAMES, SECTION
from catalog.api.operations import JSON, PAGING, Parameter, Reply, operation
from catalog.api.schemas import INTEGER, TEXT, TIME, WORDS, list_of, page_of, record
from catalog.api.transfers import streamed
from catalog.api.views import View, in_address
from catalog.core import shapes
from catalog.core.problems import BenchgridError
from catalog.permissions import actor

_SNAPSHOT = record(
    "Snapshot",
    name=TEXT,
    note=TEXT,
    time=TIME,
    actor=TEXT,
    revision=INTEGER,
    runs=INTEGER,
    digest=TEXT,
)
_COUNTS = record(**dict.fromkeys(VERDICTS, INTEGER))
_CAUSE = record(
    "Cause",
    edits=list_of(record(kind=SECTION, id=TEXT, name=TEXT, action=TEXT, fields=FIELD_CHANGES)),
    counts=_COUNTS,
    examples=record(**dict.fromkeys(VERDICTS, RUN_NAMES)),
)
_DIFF = record(
    "Diff",
    old=TEXT,
    new=TEXT,
    counts=_COUNTS,
    causes=list_of(_CAUSE),
    **dict.fromkeys(VERDICTS, WORDS),
)


class SnapshotDraft(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    note: str = ""


class SnapshotList(View):
    @operation(query=PAGING, reply=page_of(_SNAPSHOT))
    def get(self, request: Request) -> Response:
        """List the snapshots, newest first."""
        return self.paged(Snapshot.objects.all(), storage.describe)

    @operation(body=body_schema(SnapshotDraft), replies={201: Reply("Taken.", {JSON: _SNAPSHOT})})
    def post(self, request: Request) -> Response:
        """Freeze the matrix under a name, for good."""
        wanted = read_body(request.data, SnapshotDraft)
        snapshot = take(wanted.name, actor(request), wanted.note)
        location = f"{request.path}{quote(snapshot.name, safe='')}/"
        return Response(storage.describe(snapshot), 201, headers={"Location": location})


class SnapshotDetail(View):
    @operation(path={"name": Parameter("The snapshot's name.")}, reply=_SNAPSHOT)
    def get(self, request: Request, name: str) -> Response:
        """Describe a snapshot. `matrix/` and `exports/` give its runs, with `snapshot=NAME`."""
        with in_address():
            return Response(storage.describe(storage.find(name)))


class Diff(View):
    @operation(
        query={
            "old": Parameter("A snapshot, or `live`.", required=True),
            "new": Parameter("The same. The default is `live`."),
            "snapshot": Parameter("Another name for `new`."),
            "format": Parameter("The default is json.", shapes.Choice(*REPORT_FORMATS)),
            **{name: FILTERING[name] for name in DIFF_FILTERS},
        },
        replies={
            200: Reply("The diff.", dict.fromkeys(REPORT_FORMATS.values(), TEXT) | {JSON: _DIFF})
        },
    )
    def get(self, request: Request) -> HttpResponseBase:
        """List the runs that were added, removed and changed, by the edit that caused it."""
        query, name = self.query, self.query.get("format", "json")
        if "new" in query and "snapshot" in query:
            raise BenchgridError("snapshot stands for new: give only one of them.")
        new = query.get("new", query.get("snapshot", storage.LIVE))
        found = diff(query["old"], new, filters_of(query))
        return streamed(request, found.written(name), f"{REPORT_FORMATS[name]}; charset=utf-8")
