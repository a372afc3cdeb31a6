"""An entry's page: its form or, for those who may only read, its fields."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from catalog.admin import panels
from catalog.admin.forms import EntryForm
from catalog.admin.forms.choosing import label_of
from catalog.admin.pages import crumbs_to, entry_url, kind_url, render
from catalog.admin.review import Proposal, announce, changing, review, saving
from catalog.core.documents import Draft, entry_digest, to_document
from catalog.core.entries import Entry, KeyedEntry
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError
from catalog.core.shapes import fields_of
from catalog.editing import history
from catalog.editing.copies import copy_of
from catalog.permissions import Scope, allows, require
from catalog.store import Outcome

if TYPE_CHECKING:
    from catalog.admin.base import EntryAdmin


def add(request: HttpRequest, admin: EntryAdmin, catalog: Catalog) -> HttpResponse:
    """The query string fills inputs by their names, and `_copy` all of them from an entry."""
    require(request, Scope.WRITE)
    defaults = {name: field.default for name, field in fields_of(admin.kind).items()}
    ticks_and_numbers = {name: value for name, value in defaults.items() if isinstance(value, int)}
    form = EntryForm(admin.controls(catalog), ticks_and_numbers)
    if request.method == "POST":
        form.receive(request.POST)
        if reply := _submit(request, admin, catalog, form, None):
            return reply
    else:
        form.fill(admin.initial(catalog))
        if original := request.GET.get("_copy"):
            entry = catalog.find(admin.kind, original)
            form.fill(copy_of(catalog, entry, {"name": f"{entry.name} copy", "aliases": []}))
        form.receive(request.GET)
    context = form.context(admin.layout(catalog))
    context["panels"] = panels.rendered(request, admin.kind, None, catalog)
    context |= {"admin": admin, "crumbs": crumbs_to(admin.kind)}
    return render(request, "catalog/entry.html", f"Add {admin.kind.noun}", **context)


def change(request: HttpRequest, admin: EntryAdmin, catalog: Catalog, entry: Entry) -> HttpResponse:
    form, context = form_of(admin, catalog, entry), _facts(admin, catalog, entry)
    if request.method == "POST":
        read = history.version_with_digest(entry, request.POST.get("_version", ""))
        if read is not entry:
            sent = form_of(admin, catalog, read or entry)
            sent.receive(request.POST)
            form.take_over(sent)
            context["stale"] = _changes_since(catalog, read or entry, entry, sent)
        else:
            form.receive(request.POST)
            if reply := _submit(request, admin, catalog, form, entry):
                return reply
    if allows(request, Scope.WRITE):
        context |= form.context(admin.layout(catalog))
    else:
        context["values"] = _values(admin, catalog, entry)
    context["panels"] = panels.rendered(request, admin.kind, entry, catalog)
    return render(
        request, "catalog/entry.html", entry.name, crumbs=crumbs_to(admin.kind), **context
    )


def form_of(admin: EntryAdmin, catalog: Catalog, entry: Entry) -> EntryForm:
    controls = admin.controls(catalog)
    for name in entry.fixed_fields:
        del controls[name]
    document = to_document(entry, catalog, defaults=True)
    document.pop("values", None)  # An axis's form only adds values. Each has its own page.
    return EntryForm(controls, document)


def _submit(
    request: HttpRequest, admin: EntryAdmin, catalog: Catalog, form: EntryForm, entry: Entry | None
) -> HttpResponse | None:
    """The reply, unless the form is to be shown again."""
    try:
        if admin.upload_help and (file := request.FILES.get("_upload")):
            form.fill(admin.read_upload(file, catalog))
            messages.info(request, f"Filled in from {file.name}. Check the form, then save it.")
            return None
        if "_back" in request.POST:
            return None
        changes = form.changes()
        if entry:
            proposal = changing(catalog, entry, changes)
        else:
            proposal = Proposal(saving([Draft(admin.kind, changes)]), admin.kind)
        result = review(request, proposal)
    except BenchgridError as error:
        form.refuse(error)
        return None
    return _onward(request, result) if isinstance(result, Outcome) else result


def _onward(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    saved = outcome.entries[0]
    done = "saved as a successor" if len(outcome.entries) > 1 else "saved"
    link = format_html('<a href="{}">{}</a>', entry_url(saved), saved.name)
    announce(request, outcome, format_html("The {} “{}” was {}.", saved.noun, link, done))
    if "_addanother" in request.POST:
        return redirect(kind_url(type(saved), "add"))
    return redirect(entry_url(saved) if "_continue" in request.POST else kind_url(type(saved)))


def _facts(admin: EntryAdmin, catalog: Catalog, entry: Entry) -> dict[str, Any]:
    line = history.lineage(catalog, entry)
    place = line.index(entry)
    return {
        "admin": admin,
        "entry": entry,
        "version": entry_digest(entry),
        "fixed": [(name, to_document(entry, catalog)[name]) for name in entry.fixed_fields],
        "keyed": isinstance(entry, KeyedEntry),
        "predecessor": line[place - 1] if place else None,
        "heirs": line[place + 1 :],
        "last_change": history.changes(catalog, entry).filter(entry_id=entry.id).first(),
    }


def _values(admin: EntryAdmin, catalog: Catalog, entry: Entry) -> list[tuple[str, Any]]:
    """The fields that say something, in the order of the form."""
    fields, document = fields_of(admin.kind), to_document(entry, catalog)
    # A document leaves defaults out, but a reader would take a missing "yes" for a "no".
    document = {name: True for name in fields if fields[name].default is True} | document
    return [
        (label_of(admin.kind, fields[name]), document[name])
        for names in admin.layout(catalog).values()
        for name in names
        if name in fields and name in document and name not in entry.fixed_fields
    ]


def _changes_since(catalog: Catalog, read: Entry, entry: Entry, sent: EntryForm) -> dict[str, Any]:
    fields = history.fields_changed(catalog, read, entry)
    return {"fields": fields, "clashes": [name for name in sent.changed() if name in fields]}
