"""The filters that everything which reads the matrix takes, as options or as query parameters."""

from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from typing import Any

from benchmarks.matrix import Matrix, Selection, matrix_of
from benchmarks.matrix.lookup import only_runs
from benchmarks.matrix.selection import KIND_OF_FILTER
from catalog import store

Filters = Mapping[str, Sequence[str]]

FILTERS = {
    **{
        name: f"Only runs with this {kind.noun}: a name, alias, key or tag:NAME."
        for name, kind in KIND_OF_FILTER.items()
    },
    "runner": "Only runs whose CI runner has this label.",
    "run": "Only the run with this ID, or whose ID starts so.",
}
"""Each may be repeated. A run must meet one value of every filter that is given."""


def selected_matrix(filters: Filters) -> Matrix:
    catalog = store.current()
    matrix = matrix_of(catalog).select(Selection.named(catalog, filters))
    return only_runs(matrix, filters["run"]) if filters.get("run") else matrix


def add_filter_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("filters", "Each may be repeated.")
    for name, help_text in FILTERS.items():
        flag, metavar = name.replace("_", "-"), "ID" if name == "run" else "NAME"
        group.add_argument(f"--{flag}", action="append", metavar=metavar, help=help_text)


def filters_in(options: Mapping[str, Any]) -> Filters:
    """The filters among a command's options."""
    given = {name: options[name] for name in FILTERS if options.get(name) is not None}
    return {name: [value] if isinstance(value, str) else value for name, value in given.items()}
