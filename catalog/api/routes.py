"""How kinds and names stand in addresses."""

from django.urls import register_converter
from django.urls.converters import StringConverter
from rest_framework.exceptions import NotFound

from catalog.core.entries import KINDS, Kind
from catalog.core.problems import suggest

KIND_OF_ROUTE = {kind.section.replace("_", "-"): kind for kind in KINDS}


def kind_at(route: str) -> Kind:
    if route not in KIND_OF_ROUTE:
        raise NotFound(f"Unknown kind {route[:80]!r}.{suggest(route, KIND_OF_ROUTE)}")
    return KIND_OF_ROUTE[route]


class NameConverter(StringConverter):
    """Any text at all. Nothing may follow a name in a route, or it would hide some names."""

    regex = r"[\s\S]+"


register_converter(NameConverter, "name")
