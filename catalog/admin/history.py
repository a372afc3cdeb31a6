"""The history of the catalog and of each entry, and restoring from it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from catalog import store
from catalog.admin import revisions
from catalog.admin.pages import crumbs_to, entry_url, plural, render
from catalog.admin.paging import Paged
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

_REVISIONS_A_PAGE, _CHANGES_OF_A_REVISION, _CHANGES_A_PAGE = 20, 5, 50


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
    context = _revisions(request, history.changes(catalog).filter(**chosen))
    return render(
        request, "catalog/history.html", "History of the catalog", filters=filters, **context
    )


def of_entry(
    request: HttpRequest, admin: EntryAdmin, catalog: Catalog, entry: Entry
) -> HttpResponse:
    changes, line = history.changes(catalog, entry), history.lineage(catalog, entry)
    return render(
        request,
        "catalog/history.html",
        f"History of {entry.name}",
        crumbs=crumbs_to(entry),
        opts=admin.opts,
        entry=entry,
        newest=revisions.numbers_of(changes.filter(entry_id=entry.id)).first(),
        predecessors={earlier.id for earlier in line[: line.index(entry)]},
        replaced=entry.retired and line[-1] is not entry,
        **_revisions(request, changes),
    )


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


def _revisions(request: HttpRequest, changes: QuerySet[Change]) -> dict[str, Any]:
    """A page of revisions, or of the changes of the one that is asked for."""
    if re.fullmatch("[0-9]{1,9}", number := request.GET.get("revision", "")):
        own = changes.filter(revision=int(number)).order_by("id")
        page = Paged(request, own, _CHANGES_A_PAGE, "changes")
        return {"page": page, "revisions": revisions.by_revision(list(page))}
    page = Paged(request, revisions.numbers_of(changes), _REVISIONS_A_PAGE, "revisions")
    return {"page": page, "revisions": revisions.summaries(changes, page, _CHANGES_OF_A_REVISION)}
