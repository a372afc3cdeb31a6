"""The history of the catalog and of each entry, and restoring from it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from catalog import store
from catalog.admin.pages import entry_url, paged, plural, render
from catalog.admin.review import announce, changing, review
from catalog.core.entries import KIND_OF_SECTION, Entry
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError
from catalog.editing import history, notes
from catalog.models import Change, Revision
from catalog.permissions import Scope, require
from catalog.store import Outcome

if TYPE_CHECKING:
    from catalog.admin.base import EntryAdmin

PAGE_SIZE = 50


def of_catalog(request: HttpRequest) -> HttpResponse:
    require(request, Scope.READ)
    catalog = store.current()
    lookups = {"actor": "revision__actor", "via": "revision__via", "kind": "section"}
    chosen = {lookups[name]: request.GET[name] for name in lookups if request.GET.get(name)}
    actors = sorted(Revision.objects.values_list("actor", flat=True).distinct())
    choices = {
        "kind": [(section, plural(kind)) for section, kind in KIND_OF_SECTION.items()],
        "actor": [(actor, actor) for actor in actors],
        "via": [(via, via) for via in Revision.Via.values],
    }
    filters = [
        (name, label, choices[name], request.GET.get(name))
        for name, label in (("kind", "Kind"), ("actor", "Who"), ("via", "Through"))
    ]
    context = _events(request, history.changes(catalog).filter(**chosen))
    return render(request, "history", "History of the catalog", None, filters=filters, **context)


def of_entry(
    request: HttpRequest, admin: EntryAdmin, catalog: Catalog, entry: Entry
) -> HttpResponse:
    rows = history.changes(catalog, entry)
    newest = rows.filter(entry_id=entry.id).values_list("revision_id", flat=True).first()
    context = _events(request, rows) | {"entry": entry, "newest": newest}
    line = history.lineage(catalog, entry)
    context["predecessors"] = {earlier.id for earlier in line[: line.index(entry)]}
    return render(request, "history", "History", entry, opts=admin.opts, **context)


def restore(
    request: HttpRequest, _: EntryAdmin, catalog: Catalog, entry: Entry, revision: int
) -> HttpResponse:
    back = entry_url(entry, "history")
    if request.method != "POST":
        return redirect(back)
    changes = history.restoring_changes(catalog, entry, revision)
    note = notes.restored(revision)
    proposal = changing(catalog, entry, changes, note=note, back=back, always_preview=True)
    try:
        result = review(request, proposal)
    except BenchgridError as error:
        messages.error(request, f"Revision {revision} cannot be restored. {error}")
        return redirect(back)
    if not isinstance(result, Outcome):
        return result
    announce(request, result, note)
    return redirect(entry_url(result.entries[0]))


def _events(request: HttpRequest, rows: QuerySet[Change]) -> dict[str, Any]:
    context = paged(request, rows, PAGE_SIZE)
    changes = list(context["page"])
    catalog = store.current()  # After the rows, which may name entries that were just created.
    events = history.events(catalog, changes)
    linked = [(event, catalog.get(KIND_OF_SECTION[event.kind], event.id)) for event in events]
    return context | {"events": linked}
