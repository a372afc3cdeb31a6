"""An export as the command and the API ask for it: a format, filters and options."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from benchmarks.exports import FORMATS, export
from benchmarks.exports.options import Options
from benchmarks.filters import Filters, selected_matrix
from catalog.core.problems import BenchgridError, NotFoundError, suggest


class Export(NamedTuple):
    chunks: Iterator[bytes]
    content_type: str
    suffix: str
    notes: list[str]
    """For people, such as why nothing was selected."""
    jobs: int | None = None
    """For a CI service, the number of jobs that have work."""


def prepare(format_name: str, filters: Filters, given: Mapping[str, Any]) -> Export:
    """Raises whatever is wrong with the request now, since a stream cannot take back its start.

    `given` maps names of `OPTIONS` to their text, or to a bool for a switch.
    """
    if format_name not in FORMATS:
        raise NotFoundError(f"Unknown format {format_name[:100]!r}.{suggest(format_name, FORMATS)}")
    form, options = FORMATS[format_name], Options.read(given, format_name)
    matrix = selected_matrix(filters)
    notes = [] if next(iter(matrix), None) else ["The filters select no run."]
    if notes and options.fail_if_empty:
        raise BenchgridError("\n".join(notes))
    return Export(export(matrix, format_name), form.content_type, form.suffix, notes)
