"""The matrix's filters as query parameters. They name entries and snapshots, and never files."""

from collections.abc import Mapping
from typing import Any

from benchmarks.filters import FILTERS, Filters
from catalog.api.operations import Parameter

FILTERING = {name: Parameter(help_text, repeated=True) for name, help_text in FILTERS.items()}


def filters_of(query: Mapping[str, Any]) -> Filters:
    return {name: query[name] for name in FILTERS if name in query}
