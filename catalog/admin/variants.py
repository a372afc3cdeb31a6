"""The page that makes several variants of an entry in one step."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from catalog.admin.editing import form_of
from catalog.admin.forms import EntryForm
from catalog.admin.forms.controls import Control, Words
from catalog.admin.pages import crumbs_to, kind_url, render, with_query
from catalog.admin.review import Proposal, announce, review, saving
from catalog.core.documents import to_document
from catalog.core.entries import KeyedEntry
from catalog.core.frozen import Catalog
from catalog.core.keys import UUID_LENGTH
from catalog.core.problems import BenchgridError
from catalog.editing import notes
from catalog.editing.variants import VALUE, variant_drafts
from catalog.permissions import Scope, require
from catalog.store import Outcome

if TYPE_CHECKING:
    from catalog.admin.base import EntryAdmin

_RECIPE = {
    "values": Words(label="Values", help="One variant for each, such as 1, 16, 64.", required=True),
    "suffix": Control(
        label="Suffix",
        help="Added to the key and the name, such as batch-{value} or {value}-threads.",
    ),
}
_ALIKE = "No field says {value}, so these variants differ only in their keys and names."
_NOT_COPIED = ("name", "aliases", "replaces", "reserved")


def make(
    request: HttpRequest, admin: EntryAdmin, catalog: Catalog, entry: KeyedEntry
) -> HttpResponse:
    require(request, Scope.WRITE)
    controls = form_of(admin, catalog, entry).controls
    copied = {name: controls[name] for name in controls if name not in _NOT_COPIED}
    form = EntryForm(_RECIPE | copied, to_document(entry, catalog, defaults=True))
    form.receive(request.POST)
    if request.method == "POST" and "_back" not in request.POST:
        try:
            changes = form.changes()
            values, suffix = changes.pop("values", []), changes.pop("suffix", "")
            drafts = variant_drafts(catalog, entry, values, suffix, changes)
            note = notes.made_variants(entry)
            warning = "" if VALUE in str(changes) else _ALIKE
            proposal = Proposal(
                saving(drafts), entry, note=note, warning=warning, always_preview=True
            )
            result = review(request, proposal)
        except BenchgridError as error:
            form.refuse(error)
        else:
            if not isinstance(result, Outcome):
                return result
            announce(request, result, note)
            return redirect(with_query(kind_url(admin.kind), q=entry.key[:UUID_LENGTH]))
    names = [name for names in admin.layout(catalog).values() for name in names]
    context = form.context({"": _RECIPE, "Each variant: write {value} where they differ": names})
    return render(
        request,
        "catalog/variants.html",
        "Make variants",
        entry=entry,
        crumbs=crumbs_to(entry),
        **context,
    )
