"""Every write of the admin passes here, to be previewed if it adds, removes or redefines runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace

from catalog import store
from catalog.admin.pages import crumbs_to, render
from catalog.core import shapes
from catalog.core.documents import Document, Draft, entry_digest, to_document
from catalog.core.entries import Entry, Kind
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError
from catalog.editing import history, notes, successors
from catalog.models import Revision
from catalog.permissions import Scope, actor, require
from catalog.store import Author, Outcome
from catalog.store.reading import latest

Attempt = Callable[..., Outcome]
"""Called as `attempt(author, dry_run=...)`, like `store.save` and `import_files`."""

_RUNS_SHOWN = 200
_ENTRIES_SHOWN = 50
_OWN_INPUTS = ("csrfmiddlewaretoken", "_choice", "_revision", "_note")
_CHOICES = {"save": "", "keep": notes.KEPT_IDS, "successor": notes.MADE_SUCCESSOR}


@dataclass
class Proposal:
    attempt: Attempt
    about: Kind | Entry | None
    successor: Attempt | None = None
    """The same edit as a new entry, which is offered if the edit changes fingerprints."""
    note: str = ""
    warning: str = ""
    back: str = ""
    """Where declining leads. Without it, the view gets its inputs again, with `_back`."""
    always_preview: bool = False
    carried: Mapping[str, str] | None = None
    """What the confirmation must send besides this request's inputs, such as an upload."""


def saving(drafts: Sequence[Draft], read: Sequence[Entry] = ()) -> Attempt:
    """Saves the drafts, provided that the entries they were made from are still as read."""
    return partial(store.save, drafts, versions={entry.id: entry_digest(entry) for entry in read})


def changing(catalog: Catalog, entry: Entry, changes: Document, **details: Any) -> Proposal:
    """An edit of one entry, with both choices if it can have a successor."""
    draft = Draft(type(entry), changes, entry.id, partial=True)
    proposal = Proposal(saving([draft], [entry]), entry, **details)
    if successors.can_have_successor(entry):
        proposal.successor = saving(successors.successor_drafts(catalog, entry, changes), [entry])
    return proposal


def review(request: HttpRequest, proposal: Proposal) -> Outcome | HttpResponse:
    """The outcome if the proposal was written, or else its preview. Raises BenchgridError.

    The preview sends the request again with a choice, which holds only for the revision shown.
    """
    require(request, Scope.WRITE)
    while True:  # Again if someone else wrote between the trial and the lock.
        revision, choice = latest().number, request.POST.get("_choice", "")
        if choice not in _CHOICES or request.POST.get("_revision") != str(revision):
            outcome = proposal.attempt(_author(request), dry_run=True)
            notable = outcome.notes or any(outcome.impact.counts.values())
            if choice or proposal.always_preview or notable:
                return _preview(request, proposal, outcome, revision)
            choice = "save"
        attempt = proposal.successor if choice == "successor" else proposal.attempt
        if attempt is None:
            raise BenchgridError("This edit cannot be saved as a successor.")
        author = _author(request, proposal.note, _CHOICES[choice], request.POST.get("_note", ""))
        with store.locked():
            if latest().number == revision:
                return attempt(author, dry_run=False)


def announce(request: HttpRequest, outcome: Outcome, message: str) -> None:
    if outcome.differences:
        messages.success(request, message)
    else:
        messages.info(request, "Nothing was changed.")


def _author(request: HttpRequest, *parts: str) -> Author:
    try:
        note = shapes.Prose().read(notes.joined(*parts), Catalog())
    except shapes.MisfitError as misfit:
        raise BenchgridError(f"The note {misfit}.") from None
    return Author(actor(request), Revision.Via.ADMIN, note)


def _new_document(entry: Entry, catalog: Catalog) -> Document:
    """Without a bare UUID, which may be drawn afresh when the entry is saved."""
    return {name: item for name, item in to_document(entry, catalog).items() if item != entry.id}


def _only_adopted(old: Entry | None, new: Entry) -> bool:
    """Whether an imported file merely starts to manage the entry."""
    return old is not None and not old.origin and replace(old, origin=new.origin) == new


def _preview(
    request: HttpRequest, proposal: Proposal, outcome: Outcome, revision: int
) -> HttpResponse:
    counts, examples = outcome.impact.counts, outcome.impact.examples(_RUNS_SHOWN)
    successor = None
    if proposal.successor and counts["redefined"]:
        successor = proposal.successor(_author(request), dry_run=True).impact.counts
    edited = [(old, new) for old, new in outcome.differences if not _only_adopted(old, new)]
    entries = [
        {
            "entry": new,
            "name": outcome.after.full_name(new),
            "action": history.action_of(old, new),
            "fields": history.fields_changed(outcome.after, old, new),
            "document": None if old else _new_document(new, outcome.after),
        }
        for old, new in edited[:_ENTRIES_SHOWN]
    ]
    inputs = [(name, text) for name, texts in request.POST.lists() for text in texts]
    inputs += (proposal.carried or {}).items()
    return render(
        request,
        "catalog/preview.html",
        "Review before saving",
        crumbs=crumbs_to(proposal.about),
        runs=[
            {"verdict": verdict, "count": count, "examples": examples[verdict]}
            | {"more": count - len(examples[verdict])}
            for verdict, count in counts.items()
        ],
        counts=counts,
        successor=successor,
        entries=entries,
        more_entries=len(edited) - len(entries),
        adopted=len(outcome.differences) - len(edited),
        notes=outcome.notes,
        warning=proposal.warning,
        inputs=[(name, text) for name, text in inputs if name not in _OWN_INPUTS],
        revision=revision,
        outdated="_choice" in request.POST,
        note=request.POST.get("_note", ""),
        back=proposal.back,
    )
