"""What the matrix says of the runs that results are sent for."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from benchmarks.exports.lines import fingerprints_of
from benchmarks.matrix import Batch, matrix_of
from benchmarks.matrix.lookup import IdIndex
from benchmarks.matrix.modules import Module
from benchmarks.matrix.placements import Placement
from benchmarks.results.stored import id_or_blank
from benchmarks.snapshots import past
from catalog.core.frozen import Catalog
from catalog.core.problems import InvalidError, Problem

_FOUND_ONE_BY_ONE = 50
_UNKNOWN_NAMED = 20


class Planned(NamedTuple):
    """A run, with its entries by their IDs. The fields are columns of `Series`."""

    run_id: str
    name: str
    model: str
    compile_config: str
    execution_config: str
    device: str
    fingerprint: str


def find_runs(catalog: Catalog, run_ids: Iterable[str]) -> Iterator[Planned]:
    """Each run as the live matrix has it, or else a snapshot. Refuses those that none has."""
    waiting = dict.fromkeys(run_ids)
    yield from _take(catalog, waiting)
    unknown: list[Problem] = []
    while waiting and len(unknown) < _UNKNOWN_NAMED:
        run_id = next(iter(waiting))
        if (older := past.find(catalog, run_id, modules=False)) and isinstance(older.item, Batch):
            yield from _take(older.item.module.build.catalog, waiting)
        else:
            unknown.append(Problem(f"No run has the ID {run_id}, in the matrix or in a snapshot."))
            del waiting[run_id]
    if unknown:
        rest = [Problem(f"{len(waiting):,} more IDs are not in the matrix.")] if waiting else []
        raise InvalidError(unknown + rest)


def _take(catalog: Catalog, waiting: dict[str, None]) -> Iterator[Planned]:
    """The runs that this catalog has, each struck off as it is found."""
    batches: Iterable[Batch] = matrix_of(catalog)
    if len(waiting) <= _FOUND_ONE_BY_ONE:
        batches = chain.from_iterable(map(catalog.derive(IdIndex).runs, list(waiting)))
    for batch in batches:
        ids = batch.ids()
        if waiting.keys().isdisjoint(ids):
            continue
        runs = zip(ids, batch.group.placements, fingerprints_of(batch), strict=True)
        for run_id, placement, fingerprint in runs:
            if run_id in waiting:
                del waiting[run_id]
                yield _planned(run_id, batch.module, placement, fingerprint)
        if not waiting:
            return


def _planned(run_id: str, module: Module, placement: Placement, fingerprint: str) -> Planned:
    return Planned(
        run_id,
        module.name + placement.name,
        module.source.model.id,
        id_or_blank(module.build.config),
        id_or_blank(placement.execution),
        placement.device.id,
        fingerprint,
    )
