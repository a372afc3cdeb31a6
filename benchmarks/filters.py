"""The filters that everything which reads the matrix takes, as options or as query parameters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from benchmarks.matrix import Matrix, Selection, lookup, matrix_of
from benchmarks.matrix.on_demand import on_demand
from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.matrix.shards.lanes import Share
from benchmarks.matrix.shards.splitting import Shard
from benchmarks.snapshots.pins import pinned
from benchmarks.snapshots.storage import LIVE
from benchmarks.snapshots.versions import LocalFile, catalog_named
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.problems import BenchgridError

Filters = Mapping[str, Sequence[str]]

FILTERS = {
    **{
        name: f"Only runs with this {kind.noun}: a name, alias, key or tag:NAME."
        for name, kind in KIND_OF_FILTER.items()
    },
    "runner": "Only runs whose CI runner has this label.",
    "run": "Only the run with this ID, or whose ID starts so.",
    "since": "Only the runs that were added or redefined since this snapshot.",
    "snapshot": "Read this snapshot, and not the live catalog.",
    "any_suite": "Expand the filters as a block of their own, for runs that no suite holds.",
    "shard": "Only shard I of N, counted from 1. The shards take about equally long.",
    "job": "Only the share of one CI job. From its args.",
    "pin": "Read the catalog as it was when a CI job was exported, or fail. From its args.",
}
"""Those up to `run` may be repeated. A run must meet one value of every filter that is given."""
SWITCHES = ("any_suite",)
"""The filters that take no value. One that is off is absent."""


class Selected(NamedTuple):
    matrix: Matrix
    steps: dict[str, Matrix]
    """The matrix after each kind of filter, to tell which of them left nothing."""
    catalogs: list[Catalog]
    """The one that was read, and that of `since`."""


def selected_catalog(filters: Filters) -> Catalog:
    return catalog_named(catalog_name(filters))


def catalog_name(filters: Filters) -> str:
    """`catalog` is no filter of `FILTERS`, since only a command may name a file."""
    snapshot, file = single(filters, "snapshot"), single(filters, "catalog")
    if snapshot is not None and file is not None:
        raise BenchgridError("Give a snapshot or a catalog file, not both.")
    return next((name for name in (snapshot, file) if name is not None), LIVE)


def selected_matrix(filters: Filters) -> Matrix:
    return selected(filters).matrix


def selected(filters: Filters, catalog: Catalog | None = None) -> Selected:
    """`catalog` is for a caller that already has the one that the filters name."""
    names = [name for name in (catalog_name(filters), single(filters, "since")) if name is not None]
    catalogs = [catalog or catalog_named(names[0]), *map(catalog_named, names[1:])]
    if (pin := single(filters, "pin")) is not None:
        catalogs = pinned(catalogs, pin, [_is_live(name) for name in names])
    matrix = expanded(catalogs[0], Selection.named(catalogs[0], filters), filters)
    steps = {"entries": matrix}
    if filters.get("run"):
        matrix = steps["run"] = lookup.only_runs(matrix, filters["run"])
    steps |= cuts(matrix, filters, *catalogs[1:])
    return Selected([*steps.values()][-1], steps, catalogs)


def expanded(catalog: Catalog, selection: Selection, filters: Filters) -> Matrix:
    if filters.get("any_suite"):
        return on_demand(catalog, selection)
    return matrix_of(catalog).select(selection)


def cuts(matrix: Matrix, filters: Filters, earlier: Catalog | None = None) -> dict[str, Matrix]:
    """What is left after `since`, whose catalog is `earlier`, after `shard` and after `job`.

    The order matters: a shard is cut from what the other filters leave, and a job from that.
    """
    steps = {}
    if earlier is not None:
        from benchmarks.matrix.changes.runs import since  # Slow to import, and seldom needed.

        matrix = steps["since"] = since(matrix, earlier)
    if (shard := single(filters, "shard")) is not None:
        matrix = steps["shard"] = Shard.read(shard).of(matrix)
    if (job := single(filters, "job")) is not None:
        matrix = steps["job"] = Share.read(job).of(matrix)
    return steps


def _is_live(name: str) -> bool:
    return not isinstance(name, LocalFile) and fold(name) == LIVE


def single(filters: Filters, name: str) -> str | None:
    if len(values := filters.get(name, ())) > 1:
        raise BenchgridError(f"Give {name} only once.")
    return values[0] if values else None
