"""How other apps add to an entry's page, since the catalog cannot import them.

In a module that the admin discovers:

    @panels.register(Model)
    def usage(request: HttpRequest, model: Model, catalog: Catalog) -> Panel | None:
        return Panel("Runs", "benchmarks/usage.html", {"count": ...})

Each function is called with the saved entry, for editors and viewers alike, and returns None for
an entry that it has nothing to say about. Panels stand beside the form, or below it on a narrow
screen, in the order of their registration. They are outside the form, and may hold their own.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from catalog.core.entries import Entry, Kind
from catalog.core.frozen import Catalog


@dataclass(frozen=True)
class Panel:
    title: str
    template: str
    context: Mapping[str, Any]


Provider = Callable[[HttpRequest, Any, Catalog], Panel | None]

_providers: list[tuple[Kind, bool, Provider]] = []


def register(kind: Kind, unsaved: bool = False) -> Callable[[Provider], Provider]:
    """With `unsaved`, the function is also called for the form of a new entry, with None."""

    def add(provider: Provider) -> Provider:
        _providers.append((kind, unsaved, provider))
        return provider

    return add


def rendered(
    request: HttpRequest, kind: Kind, entry: Entry | None, catalog: Catalog
) -> list[tuple[str, str]]:
    """The title and HTML of each of the entry's panels."""
    panels = (
        provider(request, entry, catalog)
        for wanted, unsaved, provider in _providers
        if issubclass(kind, wanted) and (entry or unsaved)
    )
    return [
        (panel.title, render_to_string(panel.template, dict(panel.context), request))
        for panel in panels
        if panel
    ]
