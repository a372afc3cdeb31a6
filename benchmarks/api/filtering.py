"""The matrix's filters as query parameters. They name entries and snapshots, and never files."""

from collections.abc import Mapping
from typing import Any

from benchmarks.filters import FILTERS, SWITCHES, Filters, selected_catalog
from catalog.api.operations import Parameter, switch
from catalog.core.frozen import Catalog

FILTERING = {
    name: switch(help_text) if name in SWITCHES else Parameter(help_text, repeated=True)
    for name, help_text in FILTERS.items()
}
SNAPSHOT = {"snapshot": FILTERING["snapshot"]}


def filters_of(query: Mapping[str, Any]) -> Filters:
    return {
        name: ["true"] if name in SWITCHES else query[name] for name in FILTERS if query.get(name)
    }


def catalog_of(query: Mapping[str, Any]) -> Catalog:
    """The snapshot that the query names, or else the live catalog."""
    return selected_catalog({name: query[name] for name in SNAPSHOT if name in query})
