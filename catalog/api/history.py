"""Who changed what, and the ways to make an entry from another or from its own past."""

from dataclasses import asdict
from typing import Annotated, Any

import msgspec
from rest_framework.request import Request
from rest_framework.response import Response

from catalog import store
from catalog.api.bodies import body_schema, read_body
from catalog.api.conditions import IF_MATCH
from catalog.api.documents import FIELD_CHANGES, SECTION, shown_schema
from catalog.api.operations import JSON, PAGING, Parameter, Parameters, Reply, operation
from catalog.api.routes import KIND_OF_ROUTE, kind_at
from catalog.api.schemas import INTEGER, TEXT, TIME, either, list_of, one_of, page_of, record
from catalog.api.views import View, in_address
from catalog.api.writing import NAME, PREVIEW, SAVED, WRITING, WritingView, saved_replies
from catalog.core import shapes
from catalog.core.entries import KINDS, Entry, KeyedEntry
from catalog.core.frozen import Catalog
from catalog.editing import history, notes
from catalog.editing.successors import successor_drafts
from catalog.editing.variants import variant_drafts
from catalog.models import Revision

_EVENTS = page_of(
    record(
        "Event",
        revision=INTEGER,
        time=TIME,
        actor=TEXT,
        via=one_of(*Revision.Via.values),
        note=TEXT,
        kind=SECTION,
        id=TEXT,
        name=TEXT,
        action=one_of("created", "changed", "retired", "revived"),
        fields=FIELD_CHANGES,
    )
)
_KEYED_ROUTES = {r: kind for r, kind in KIND_OF_ROUTE.items() if issubclass(kind, KeyedEntry)}
_KEYED_ENTRY = either(*map(shown_schema, _KEYED_ROUTES.values()))


def _address(*routes: str) -> Parameters:
    return {
        "kind": Parameter("The kind, as its own route spells it.", shapes.Choice(*routes))
    } | NAME


class _HistoryView(View):
    def events(self, catalog: Catalog, entry: Entry | None = None) -> Response:
        rows = self.paginate_queryset(history.changes(catalog, entry)) or ()
        # Read again, since the rows may name entries that were created meanwhile.
        events = history.events(store.current(), rows)
        return self.get_paginated_response(list(map(asdict, events)))


class CatalogHistory(_HistoryView):
    @operation(query=PAGING, reply=_EVENTS)
    def get(self, request: Request) -> Response:
        """List every change to the catalog, newest first."""
        return self.events(store.current())


class EntryHistory(_HistoryView):
    @operation(path=_address(*KIND_OF_ROUTE), query=PAGING, reply=_EVENTS)
    def get(self, request: Request, kind: str, name: str) -> Response:
        """List the changes to an entry and to its line of succession, newest first."""
        catalog = store.current()
        with in_address():
            entry = catalog.find(kind_at(kind), name)
        return self.events(catalog, entry)


class Restoring(msgspec.Struct, forbid_unknown_fields=True):
    """The entry goes back to how this revision left it."""

    revision: Annotated[int, msgspec.Meta(ge=1, lt=2**31)]


class Restore(WritingView):
    @operation(
        path=_address(*KIND_OF_ROUTE),
        query=WRITING,
        headers=IF_MATCH,
        body=body_schema(Restoring),
        replies=saved_replies(either(*map(shown_schema, KINDS))),
    )
    def post(self, request: Request, kind: str, name: str) -> Response:
        """Restore an earlier version of an entry, as a new change."""
        revision = read_body(request.data, Restoring).revision
        with self.editing(kind_at(kind), name) as entry:
            drafts = history.restoring_drafts(store.current(), entry, revision)
            author = self.author(notes.restored(revision))
            return self.saved(store.save(drafts, author, dry_run=self.dry_run))


class Successor(WritingView):
    @operation(
        path=_address(*_KEYED_ROUTES),
        query=WRITING,
        headers=IF_MATCH,
        body={"type": "object", "description": "The fields in which the successor differs."},
        replies=PREVIEW | {201: Reply("The successor.", {JSON: _KEYED_ENTRY}, SAVED)},
    )
    def post(self, request: Request, kind: str, name: str) -> Response:
        """Make a successor: a changed copy under a new key, whose runs have new IDs.

        It takes the entry's place in suites and rules, and retires it.
        """
        with self.editing(kind_at(kind), name) as entry:
            drafts = successor_drafts(store.current(), entry, request.data)
            outcome = store.save(drafts, self.author(notes.MADE_SUCCESSOR), dry_run=self.dry_run)
        return self.saved(outcome, 201)


class Varying(msgspec.Struct, forbid_unknown_fields=True):
    """Each value stands wherever `suffix` and the fields in `changes` say `{value}`."""

    values: list[str | int | float]
    suffix: str = ""
    changes: dict[str, Any] = {}


class Variants(WritingView):
    @operation(
        path=_address(*_KEYED_ROUTES),
        query=WRITING,
        headers=IF_MATCH,
        body=body_schema(Varying),
        replies=PREVIEW | {201: Reply("The variants.", {JSON: list_of(_KEYED_ENTRY)})},
    )
    def post(self, request: Request, kind: str, name: str) -> Response:
        """Make a copy of an entry for each value, with a suffix to its key and its name."""
        wanted = read_body(request.data, Varying)
        values = [str(value) for value in wanted.values]
        with self.editing(kind_at(kind), name) as entry:
            drafts = variant_drafts(store.current(), entry, values, wanted.suffix, wanted.changes)
            author = self.author(notes.made_variants(entry))
            outcome = store.save(drafts, author, dry_run=self.dry_run)
        return self.saved(outcome, 201, many=True)
