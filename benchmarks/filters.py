"""The filters that everything which reads the matrix takes, as options or as query parameters."""

from argparse import ArgumentParser
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from benchmarks.matrix import Matrix, Selection, lookup, matrix_of
from benchmarks.matrix.changes import since
from benchmarks.matrix.on_demand import on_demand
from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.matrix.shards import Shard
from benchmarks.matrix.shares import Share
from benchmarks.pins import pinned
from benchmarks.snapshots.storage import LIVE
from benchmarks.snapshots.versions import LocalFile, catalog_named, file_or_name
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.problems import BenchgridError, NotFoundError

T = TypeVar("T")
Filters = Mapping[str, Sequence[str]]

NARROWING = {
    **{
        name: f"Only runs with this {kind.noun}: a name, alias, key or tag:NAME."
        for name, kind in KIND_OF_FILTER.items()
    },
    "runner": "Only runs whose CI runner has this label.",
    "run": "Only the run with this ID, or whose ID starts so.",
}
"""Each may be repeated. A run must meet one value of every filter that is given."""

FILTERS = {
    **NARROWING,
    "since": "Only the runs that were added or changed since this snapshot.",
    "snapshot": "Read this snapshot, and not the live catalog.",
    "any_suite": "Expand the filters as a block of their own, for runs that no suite holds.",
    "shard": "Only shard I of N, counted from 1. The shards take about equally long.",
    "job": "Only the share of one CI job. From its args.",
    "pin": "Read the catalog as it was when a CI job was exported, or fail. From its args.",
}
SWITCHES = ("any_suite",)
"""The filters that take no value. One that is off is absent."""
_METAVARS = {"run": "ID", "shard": "I/N", "job": "SHARE", "pin": "DIGEST"}


class Selected(NamedTuple):
    matrix: Matrix
    steps: dict[str, Matrix]
    """The matrix after each kind of filter, to tell which of them left nothing."""
    catalogs: list[Catalog]
    """The one that was read, and that of `since`."""


def selected_catalog(filters: Filters) -> Catalog:
    return catalog_named(catalog_name(filters))


def catalog_name(filters: Filters) -> str:
    snapshot, file = _single(filters, "snapshot"), _single(filters, "catalog")
    if snapshot is not None and file is not None:
        raise BenchgridError("Give a snapshot or a catalog file, not both.")
    return next((name for name in (snapshot, file) if name is not None), LIVE)


def selected_matrix(filters: Filters) -> Matrix:
    return selected(filters).matrix


def selected(filters: Filters) -> Selected:
    earlier, pin = _single(filters, "since"), _single(filters, "pin")
    names = [catalog_name(filters), *([] if earlier is None else [earlier])]
    catalogs = list(map(catalog_named, names))
    if pin is not None:
        catalogs = pinned(catalogs, pin, [_is_live(name) for name in names])
    catalog, selection = catalogs[0], Selection.named(catalogs[0], filters)
    if filters.get("any_suite"):
        matrix = on_demand(catalog, selection)
    else:
        matrix = matrix_of(catalog).select(selection)
    steps = {"entries": matrix}
    if filters.get("run"):
        matrix = steps["run"] = lookup.only_runs(matrix, filters["run"])
    if earlier is not None:
        matrix = steps["since"] = since(matrix, catalogs[1])
    if (shard := _single(filters, "shard")) is not None:
        matrix = steps["shard"] = Shard.read(shard).of(matrix)
    if (job := _single(filters, "job")) is not None:
        matrix = steps["job"] = Share.read(job).of(matrix)
    return Selected(matrix, steps, catalogs)


def compared_matrices(old: Catalog, new: Catalog, filters: Filters) -> tuple[Matrix, Matrix]:
    """Both narrowed alike, by names and IDs that either of them knows."""

    def in_either(find: Callable[[Catalog, Any], T], wanted: Any) -> list[T]:
        found, errors = [], []
        for catalog in (new, old):
            try:
                found.append(find(catalog, wanted))
            except NotFoundError as error:
                errors.append(error)
        if not found:
            raise errors[0]
        return found

    def named(name: str) -> list[Selection]:
        return [s for text in filters[name] for s in in_either(Selection.named, {name: [text]})]

    ids = {
        kind: frozenset(entry_id for part in named(name) for entry_id in part.ids[kind])
        for name, kind in KIND_OF_FILTER.items()
        if filters.get(name)
    }
    runners = None
    if filters.get("runner"):
        runners = frozenset(label for part in named("runner") for label in part.runners or ())
    was, now = (matrix_of(catalog).select(Selection(ids, runners)) for catalog in (old, new))
    if run_ids := {found for text in filters.get("run", ()) for found in in_either(_run_id, text)}:
        return lookup.with_ids(was, run_ids), lookup.with_ids(now, run_ids)
    return was, now


def add_catalog_arguments(parser: ArgumentParser) -> None:
    """For a command that reads the catalog but takes no filters. `catalog_in` reads them."""
    group = parser.add_argument_group("what to read", "Default: the live catalog.")
    group.add_argument("--catalog", metavar="FILE", help="Read this file, with no database.")
    group.add_argument("--snapshot", metavar="NAME", help=FILTERS["snapshot"])


def add_filter_arguments(parser: ArgumentParser, names: Collection[str] = FILTERS) -> None:
    add_catalog_arguments(parser)
    group = parser.add_argument_group("filters", "Each that names an entry or run may be repeated.")
    for name, help_text in FILTERS.items():
        flag, metavar = name.replace("_", "-"), _METAVARS.get(name, "NAME")
        if name in names and name in SWITCHES:
            group.add_argument(f"--{flag}", action="store_true", help=help_text)
        elif name in names and name != "snapshot":
            help_text = help_text.replace("this snapshot", "this snapshot or catalog file")
            group.add_argument(f"--{flag}", action="append", metavar=metavar, help=help_text)


def catalog_in(options: Mapping[str, Any]) -> Catalog:
    """The catalog that a command's `--catalog` or `--snapshot` names, or else the live one."""
    return selected_catalog(filters_in(options))


def filters_in(options: Mapping[str, Any]) -> Filters:
    """The filters among a command's options. Only these can name files: never pass a request's."""
    readers: dict[str, Callable[[str], str]] = {"catalog": LocalFile, "since": file_or_name}
    return {
        name: list(
            map(readers.get(name, str), value if isinstance(value, list | tuple) else [value])
        )
        for name in (*FILTERS, "catalog")
        if (value := options.get(name)) not in (None, False)
    }


def _is_live(name: str) -> bool:
    return not isinstance(name, LocalFile) and fold(name) == LIVE


def _single(filters: Filters, name: str) -> str | None:
    if len(values := filters.get(name, ())) > 1:
        raise BenchgridError(f"Give {name} only once.")
    return values[0] if values else None


def _run_id(catalog: Catalog, text: str) -> str:
    return lookup.id_of(lookup.find(catalog, text, modules=False))
