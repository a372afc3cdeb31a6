"""What all the catalog's pages share: their frame, their addresses and their paging."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from catalog.core.entries import Entry, Kind
from catalog.models import TABLE_OF_KIND
from catalog.permissions import Scope, allows


def kind_url(kind: Kind, view: str = "changelist", *args: Any) -> str:
    return reverse(f"admin:catalog_{TABLE_OF_KIND[kind]._meta.model_name}_{view}", args=args)


def entry_url(entry: Entry, view: str = "change") -> str:
    """The address of an entry's page: `change`, `history` or `variants`."""
    return kind_url(type(entry), view, entry.id)


def plural(kind: Kind) -> str:
    return str(TABLE_OF_KIND[kind]._meta.verbose_name_plural)


def render(
    request: HttpRequest, template: str, title: str, about: Kind | Entry | None, **context: Any
) -> HttpResponse:
    """A page about a kind, an entry or the whole catalog, which its breadcrumbs lead through."""
    crumbs = []
    if about is not None:
        kind = type(about) if isinstance(about, Entry) else about
        crumbs.append((plural(kind).capitalize(), kind_url(kind)))
    if isinstance(about, Entry):
        crumbs.append((about.name, entry_url(about)))
    frame = {
        "title": title,
        "crumbs": [(label, url) for label, url in crumbs if label != title],
        "may_edit": allows(request, Scope.WRITE),
    }
    context = admin.site.each_context(request) | frame | context
    return TemplateResponse(request, f"catalog/{template}.html", context)


def paged(request: HttpRequest, items: Any, size: int) -> dict[str, Any]:
    """What `catalog/paging.html` needs."""
    page = Paginator(items, size).get_page(request.GET.get("p"))
    return {"page": page, "numbers": list(page.paginator.get_elided_page_range(page.number))}
