"""A kind's list: search, filters and order, and the actions on what is ticked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from catalog.admin.forms.choosing import label_of
from catalog.admin.pages import entry_url, plural, render
from catalog.admin.paging import Paged
from catalog.admin.review import Proposal, announce, review, saving
from catalog.core import references, shapes
from catalog.core.documents import Document, Draft
from catalog.core.entries import Entry, KeyedEntry, Kind
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.problems import BenchgridError
from catalog.core.searching import search
from catalog.core.shapes import Field, fields_of
from catalog.store import Outcome

if TYPE_CHECKING:
    from catalog.admin.base import EntryAdmin

PAGE_SIZE = 100

_STATES: dict[str, Callable[[Entry], bool]] = {
    "": lambda entry: not entry.retired,
    "active": lambda entry: entry.active,
    "reserved": lambda entry: not entry.active and not entry.retired,
    "retired": lambda entry: entry.retired,
    "all": lambda entry: True,
}
_ACTIONS: dict[str, tuple[str, Callable[[Entry, str], Document]]] = {
    "retire": ("Retired", lambda entry, tag: {"retired": True}),
    "revive": ("Revived", lambda entry, tag: {"retired": False}),
    "tag": ("Tagged", lambda entry, tag: {"tags": [*entry.tags, tag]}),
    "untag": ("Untagged", lambda entry, tag: {"tags": [t for t in entry.tags if t != tag]}),
}


def entries(request: HttpRequest, admin: EntryAdmin, catalog: Catalog) -> HttpResponse:
    kind, query = admin.kind, request.GET
    facets = {
        name: catalog.derive(_facet, kind, name) for name in (*admin.filters, "tags", "origin")
    }
    matching = search(catalog, kind, query.get("q", ""))
    for name, facet in facets.items():
        if query.get(name):
            holders = facet.get(query.get(name, ""), ())
            matching = [entry for entry in matching if entry.id in holders]
    found = list(filter(_STATES.get(query.get("state", ""), _STATES[""]), matching))
    if request.method == "POST":
        return _act(request, kind, catalog, found)

    fields = fields_of(kind)
    naming = next(field for field in fields.values() if field.attribute == "name")
    columns = [naming, *(fields[name] for name in (*admin.columns, "tags"))]
    order = query.get("order") or naming.name
    if column := next((c for c in columns[1:] if c.name == order.removeprefix("-")), None):
        found.sort(key=lambda entry: _sort_key(_cell(catalog, entry, column)))
    page = Paged(request, found[::-1] if order.startswith("-") else found, PAGE_SIZE, plural(kind))
    labels = {name: label_of(kind, field) for name, field in fields.items()} | {"origin": "File"}
    states = [s for s in _STATES if issubclass(kind, KeyedEntry) or s not in ("active", "reserved")]
    return render(
        request,
        "catalog/list.html",
        plural(kind).capitalize(),
        admin=admin,
        section=kind.section,
        headers=[
            (labels[c.name], f"-{c.name}" if order == c.name else c.name, _direction(c.name, order))
            for c in columns
        ],
        rows=[(e, [_cell(catalog, e, column) for column in columns[1:]]) for e in page],
        filters=[
            (name, labels[name], [(value, value) for value in facet], query.get(name))
            for name, facet in facets.items()
            if facet
        ],
        states=[(state, state or "not retired") for state in states],
        hidden_retired=0 if query.get("state") else len(matching) - len(found),
        page=page,
    )


def _act(request: HttpRequest, kind: Kind, catalog: Catalog, found: list[Entry]) -> HttpResponse:
    sent = request.POST
    ticked = [catalog.find(kind, entry_id) for entry_id in dict.fromkeys(sent.getlist("entry"))]
    chosen = found if sent.get("_all") else ticked
    back = entry_url(ticked[0]) if ticked and "_continue" in sent else request.get_full_path()
    action, tag = sent.get("action", ""), sent.get("tag", "").strip()
    try:
        if not chosen or action not in _ACTIONS:
            raise BenchgridError(f"Tick some {plural(kind)} first, then choose an action.")
        if action in ("tag", "untag") and not tag:
            raise BenchgridError("Type the tag to add or remove.")
        done, changes = _ACTIONS[action]
        drafts = [Draft(kind, changes(entry, tag), entry.id, partial=True) for entry in chosen]
        result = review(request, Proposal(saving(drafts, chosen), kind, back=back))
    except BenchgridError as error:
        messages.error(request, str(error))
        return redirect(back)
    if not isinstance(result, Outcome):
        return result
    count = len(result.differences)
    announce(request, result, f"{done} {count:,} {kind.noun if count == 1 else plural(kind)}.")
    return redirect(back)


def _facet(catalog: Catalog, kind: Kind, name: str) -> dict[str, set[str]]:
    """For each value of a field, as people read it, the IDs of the entries that have it."""
    shape = field.shape if (field := fields_of(kind).get(name)) else shapes.Text()
    item = shape.item if isinstance(shape, shapes.ListOf) else shape
    holders = defaultdict(set)
    for entry in catalog.all(kind):
        held = getattr(entry, name)
        for value in held if isinstance(held, tuple) else (held,):
            holders[value].add(entry.id)
    named: dict[str, set[str]] = defaultdict(set)
    for value in holders.keys() - {None, ""}:
        named[_word(catalog, item, value)] |= holders[value]
    return {word: named[word] for word in sorted(named, key=fold)}


def _cell(catalog: Catalog, entry: Entry, field: Field) -> int | Sequence[str]:
    """A number, or the words of a value. Records are counted."""
    value, shape = getattr(entry, field.attribute), field.shape
    if isinstance(shape, shapes.ListOf):
        if isinstance(shape.item, shapes.RecordOf):
            return len(value) or ()
        shape = shape.item
    if type(value) is int:
        return value
    values = value if isinstance(value, tuple) else (value,)
    return [_word(catalog, shape, item) for item in values if item not in (None, "")]


def _word(catalog: Catalog, shape: shapes.Shape, value: Any) -> str:
    if isinstance(shape, references.Ref):
        named = catalog.get(shape.kind, value)
        return named.name if shape.scope or not named.scope_fields else catalog.full_name(named)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _sort_key(cell: int | Sequence[str]) -> tuple[int, str]:
    return (cell, "") if isinstance(cell, int) else (0, fold(" ".join(cell)))


def _direction(name: str, order: str) -> str:
    return {name: "ascending", f"-{name}": "descending"}.get(order, "")
