"""List, create, read, edit and retire: the same two views for every kind."""

from typing import Any

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from catalog import store
from catalog.api.bodies import check_batch, one_or_many
from catalog.api.conditions import ETAG, IF_NONE_MATCH, NOT_MODIFIED, etag_of, not_modified
from catalog.api.documents import draft_schema, patch_schema, reported, shown, shown_schema
from catalog.api.listing import list_parameters, listed
from catalog.api.operations import JSON, Reply, operation
from catalog.api.schemas import page_of
from catalog.api.transfers import with_notes
from catalog.api.views import in_address
from catalog.api.writing import EDITING, NAME, PREVIEW, SAVED, WRITING, WritingView, saved_replies
from catalog.core.documents import Draft
from catalog.core.entries import Entry, Kind


class KindView(WritingView):
    kind: Kind = Entry


class EntryList(KindView):
    @operation(
        query=lambda view: list_parameters(view.kind),
        reply=lambda view: page_of(shown_schema(view.kind)),
    )
    def get(self, request: Request) -> Response:
        """List the entries, in order of name."""
        catalog = store.current()
        return self.paged(listed(catalog, self.kind, self.query), lambda e: shown(e, catalog))

    @operation(
        query=WRITING,
        body=lambda view: one_or_many(draft_schema(view.kind)),
        replies=lambda view: (
            PREVIEW | {201: Reply("As saved.", {JSON: one_or_many(shown_schema(view.kind))}, SAVED)}
        ),
    )
    def post(self, request: Request) -> Response:
        """Create one entry, or a list of them.

        A list is one write: all of it or, if any item is at fault, none.
        """
        body: Any = request.data
        drafts = [Draft(self.kind, body)]
        if many := isinstance(body, list):
            check_batch(body)
            drafts = [self._item(document, index) for index, document in enumerate(body)]
        outcome = store.save(drafts, self.author(), dry_run=self.dry_run)
        response = self.saved(outcome, 201, many=many)
        if outcome.written and not many:
            response["Location"] = f"{request.path}{outcome.entries[0].id}/"
        return response

    def _item(self, document: Any, index: int) -> Draft:
        return Draft(self.kind, document, locate=lambda path: f"[{index}]")


class EntryDetail(KindView):
    @operation(
        path=NAME,
        headers=IF_NONE_MATCH,
        replies=lambda view: (
            NOT_MODIFIED | {200: Reply("The entry.", {JSON: shown_schema(view.kind)}, ETAG)}
        ),
    )
    def get(self, request: Request, name: str) -> HttpResponseBase:
        """Read an entry. What this gives can be sent back with PUT."""
        catalog = store.current()
        with in_address():
            document = shown(catalog.find(self.kind, name), catalog)
        etag = etag_of(document)
        return not_modified(request, etag) or Response(document, headers={"ETag": etag})

    @operation(
        **EDITING,
        body=lambda view: draft_schema(view.kind),
        replies=lambda view: saved_replies(shown_schema(view.kind)),
    )
    def put(self, request: Request, name: str) -> Response:
        """Replace an entry. A field that is left out returns to its default."""
        return self.saved(self._save(name, request.data, partial=False))

    @operation(
        **EDITING,
        body=lambda view: patch_schema(view.kind),
        replies=lambda view: saved_replies(shown_schema(view.kind)),
    )
    def patch(self, request: Request, name: str) -> Response:
        """Change the fields that are given. A list or a map is replaced whole."""
        return self.saved(self._save(name, request.data, partial=True))

    @operation(**EDITING, replies=PREVIEW | {204: Reply("The entry is retired.")})
    def delete(self, request: Request, name: str) -> Response:
        """Retire an entry. It keeps its key, and PATCH with `retired: false` revives it."""
        outcome = self._save(name, {"retired": True}, partial=True)
        if self.dry_run:
            return Response(reported(outcome))
        return with_notes(Response(status=204), outcome.notes)

    def _save(self, name: str, document: Any, *, partial: bool) -> store.Outcome:
        with self.editing(self.kind, name) as entry:
            draft = Draft(self.kind, document, entry.id, partial)
            return store.save([draft], self.author(), dry_run=self.dry_run)
