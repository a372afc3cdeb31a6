"""The panels that the catalog itself puts beside a form."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.http import HttpRequest

from catalog.admin.panels import Panel, register
from catalog.core.entries import KINDS, Axis, AxisValue, Entry
from catalog.core.frozen import Catalog


@register(Axis)
def axis_values(_: HttpRequest, entry: Axis, catalog: Catalog) -> Panel:
    values = [value for value in catalog.all(AxisValue) if value.axis == entry.id]
    return Panel("Values", "catalog/axis_values.html", {"axis": entry, "values": values})


@register(Entry)
def retired_references(_: HttpRequest, entry: Entry, catalog: Catalog) -> Panel | None:
    fields = msgspec.to_builtins(entry)
    held = _texts([fields[name] for name in fields if name not in ("id", "key", "replaces")])
    retired = catalog.derive(_retired)
    named = [retired[text] for text in dict.fromkeys(held) if text in retired]
    context = {"retired": [(other, catalog.reference(other)) for other in named]}
    title = "Retired entries that it names"
    return Panel(title, "catalog/retired_references.html", context) if named else None


def _retired(catalog: Catalog) -> dict[str, Entry]:
    entries = (entry for kind in KINDS for entry in catalog.table(kind).by_id.values())
    return {entry.id: entry for entry in entries if entry.retired}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts(item)
