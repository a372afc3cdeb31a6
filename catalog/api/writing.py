"""What every route that writes the catalog shares."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from rest_framework.response import Response

from catalog import store
from catalog.api.conditions import ETAG, IF_MATCH, etag_of, require_match
from catalog.api.documents import OUTCOME, reported, shown
from catalog.api.operations import JSON, Parameter, Reply, switch
from catalog.api.schemas import either
from catalog.api.transfers import NOTE, with_notes
from catalog.api.views import View, in_address
from catalog.core.entries import Entry, Kind
from catalog.core.shapes.base import Schema
from catalog.editing import notes
from catalog.models import Revision
from catalog.permissions import actor

WRITING = {
    "dry_run": switch("Write nothing, and say which entries and runs would change."),
    "note": Parameter("Why, for the history."),
}
FORCE = {"force": switch("Overwrite edits that were made elsewhere.")}
NAME = {"name": Parameter("The entry's UUID, key, name or alias. It may hold slashes.")}
EDITING = {"path": NAME, "query": WRITING, "headers": IF_MATCH}
"""The parameters of an operation that changes the entry in its address."""
SAVED = ETAG | {NOTE: "What to know of the write, such as a tag that now selects nothing."}
"""The headers of a write's reply."""
PREVIEW = {200: Reply("The preview that a dry run gives.", {JSON: OUTCOME})}


def saved_replies(entry: Schema) -> dict[int, Reply]:
    text = "The entry as saved or, for a dry run, the preview."
    return {200: Reply(text, {JSON: either(entry, OUTCOME)}, SAVED)}


class WritingView(View):
    @property
    def dry_run(self) -> bool:
        return bool(self.query.get("dry_run"))

    def author(self, done: str = "") -> store.Author:
        note = notes.joined(done, self.query.get("note", ""))
        return store.Author(actor(self.request), Revision.Via.API, note)

    @contextmanager
    def editing(self, kind: Kind, name: str) -> Iterator[Entry]:
        """The entry, which meets If-Match and which nobody else changes until the block ends."""
        _ = self.request.data  # A slow upload must not hold the lock.
        with nullcontext() if self.dry_run else store.locked():
            catalog = store.current()
            with in_address():
                entry = catalog.find(kind, name)
            require_match(self.request, etag_of(shown(entry, catalog)))
            yield entry

    def saved(self, outcome: store.Outcome, status: int = 200, *, many: bool = False) -> Response:
        """The entries that a write gave, or the preview of a dry run."""
        if self.dry_run:
            return Response(reported(outcome))
        documents = [shown(entry, outcome.after) for entry in outcome.entries]
        if many:
            return with_notes(Response(documents, status), outcome.notes)
        response = Response(documents[0], status, headers={"ETag": etag_of(documents[0])})
        return with_notes(response, outcome.notes)
