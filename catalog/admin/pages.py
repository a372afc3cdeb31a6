"""What all pages share: their frame and their addresses."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from catalog.core.entries import Entry, Kind
from catalog.models import TABLE_OF_KIND
from catalog.permissions import Scope, allows

Crumb = tuple[str, str]
"""A label and an address."""


def with_query(path: str, /, **query: Any) -> str:
    """A parameter may be a list. An empty one is left out."""
    text = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return f"{path}?{text}" if text else path


def kind_url(kind: Kind, view: str = "changelist", *args: Any) -> str:
    return reverse(f"admin:catalog_{TABLE_OF_KIND[kind]._meta.model_name}_{view}", args=args)


def entry_url(entry: Entry, view: str = "change") -> str:
    """The address of an entry's page: `change`, `history` or `variants`."""
    return kind_url(type(entry), view, entry.id)


def plural(kind: Kind) -> str:
    return str(TABLE_OF_KIND[kind]._meta.verbose_name_plural)


def crumbs_to(subject: Kind | Entry | None) -> list[Crumb]:
    """The way to a kind's list, or through it to an entry."""
    if isinstance(subject, Entry):
        return [*crumbs_to(type(subject)), (subject.name, entry_url(subject))]
    return [(plural(subject).capitalize(), kind_url(subject))] if subject else []


def render(
    request: HttpRequest, template: str, title: str, status: int = 200, **context: Any
) -> HttpResponse:
    """A page in the admin's frame. Any `crumbs` stand above its title."""
    frame = {"title": title, "may_edit": allows(request, Scope.WRITE)}
    context = admin.site.each_context(request) | frame | context
    return TemplateResponse(request, template, context, status=status)
