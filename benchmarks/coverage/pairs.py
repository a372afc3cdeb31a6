"""Which pairs of model and compile config the filters on runs leave to coverage."""

from collections import defaultdict

from msgspec.structs import replace

from benchmarks.filters import Selected
from benchmarks.matrix import Matrix
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.rows import shared_rows
from catalog.core.entries import Backend, CompileConfig, Model, Rule, Toolchain
from catalog.core.frozen import Catalog

OF_PAIRS = {Model, CompileConfig, Backend, Toolchain}
"""A filter on these kinds selects pairs, whether or not a suite holds them."""


def scheduled_models(found: Selected) -> dict[tuple[str, str], set[str]] | None:
    """The models' IDs by compile config's key and backend's ID. None if no filter is on runs."""
    matrix, selection = found.matrix, found.matrix.selection
    if len(found.steps) == 1:  # Only runs that exist have an ID, a past, a shard or a job.
        if selection.ids.keys() <= OF_PAIRS and selection.runners is None:
            return None
        matrix = Matrix(matrix.catalog.derive(_excusing), selection)
    models = defaultdict(set)
    for sources, row in shared_rows(matrix):
        ids = [source.model.id for source in sources]
        for build in {build for build, _ in row}:
            if build.backend:
                models[key_of(build.config), build.backend.id].update(ids)
    return models


def _excusing(catalog: Catalog) -> Catalog:
    """Missing ops and skip rules take out just the runs whose coverage is of most interest."""
    backends = [replace(backend, fallback=True) for backend in catalog.active(Backend)]
    rules = [replace(rule, skip=False) for rule in catalog.active(Rule)]
    return catalog.with_entries([*backends, *rules])
