"""What these pages share: their frame, their addresses and their paging."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from catalog.permissions import Scope, allows


def render(
    request: HttpRequest, template: str, title: str, status: int = 200, **context: Any
) -> HttpResponse:
    frame = {"title": title, "may_edit": allows(request, Scope.WRITE)}
    context = admin.site.each_context(request) | frame | context
    return TemplateResponse(request, f"benchmarks/{template}.html", context, status=status)


def url(view: str, *arguments: str, **query: Any) -> str:
    """A parameter may be a list. An empty one is left out."""
    return with_query(reverse(f"benchmarks:{view}", args=arguments), **query)


def with_query(path: str, /, **query: Any) -> str:
    text = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return f"{path}?{text}" if text else path


def page_of(request: HttpRequest, parameter: str, items: Sequence[Any], size: int) -> Page:
    return Paginator(items, size).get_page(request.GET.get(parameter))


def pager(
    request: HttpRequest, parameter: str, page: Page, noun: str, **more: Any
) -> dict[str, Any]:
    """What `benchmarks/pager.html` needs. `more` is added to the links."""
    query = dict(request.GET.lists()) | more
    last = page.paginator.num_pages
    steps = [("First", "«", 1), ("Previous", "‹", page.number - 1)]
    steps += [("Next", "›", page.number + 1), ("Last", "»", last)]
    links = [
        (label, sign, with_query(request.path, **query | {parameter: number}))
        if 1 <= number <= last and number != page.number
        else (label, sign, "")
        for label, sign, number in steps
    ]
    return {"page": page, "noun": noun, "links": links}
