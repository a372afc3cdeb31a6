"""Where runs stand now: each one's result at the main line's newest commit that has one."""

from collections.abc import Hashable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet

from benchmarks.exports.lines import fingerprints_of
from benchmarks.matrix import Batch, Selection, matrix_of
from benchmarks.matrix.modules import Module
from benchmarks.matrix.placements import Placement
from benchmarks.models import Commit, Measurement, Series, Upload
from benchmarks.results.bulk import among
from benchmarks.results.stored import Recorded, id_or_blank, recorded
from catalog.core.entries import Model
from catalog.core.frozen import Catalog


class State(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NO_RESULT = "no_result"
    OUTDATED = "outdated"

    @property
    def label(self) -> str:
        return _LABELS.get(self, self.value)


_LABELS = {State.NO_RESULT: "no result yet", State.OUTDATED: "measured under an older definition"}


class Figure(NamedTuple):
    """A run's latest result, and what to set it beside others by."""

    name: str
    backend: str
    compile_config: str
    execution_config: str
    device: str
    state: State
    result: Recorded


def state_of(status: str, measured_under: str, fingerprint: str) -> State:
    if measured_under != fingerprint:
        return State.OUTDATED
    return State.PASSED if status == "ok" else State.FAILED


def states_of(batches: Sequence[Batch]) -> list[list[State]]:
    """For each batch, the state of each of its runs. One query."""
    rows = _series_around(batches).values_list("run_id", "status", "fingerprint")
    latest = {row[0]: row for row in rows if row[1]}
    measured = latest.keys()
    states = []
    for batch in batches:
        if not latest or measured.isdisjoint(ids := batch.ids()):
            states.append([State.NO_RESULT] * len(batch.group))
            continue
        pairs = zip(map(latest.get, ids), fingerprints_of(batch), strict=True)
        states.append(
            [state_of(row[1], row[2], now) if row else State.NO_RESULT for row, now in pairs]
        )
    return states


def results_version() -> Hashable:
    """Changes whenever a run's latest result may have: by an upload, a withdrawal or a move."""
    uploads = Upload.objects.aggregate(Max("pk"), Count("withdrawn_at"))
    commits_by_time = tuple(Commit.objects.values_list("pk", flat=True))
    return *uploads.values(), hash(commits_by_time)


def latest_results(run_ids: Iterable[str]) -> dict[str, Recorded]:
    """By run ID, for those that have one."""
    latest = Series.objects.filter(run_id__in=among(run_ids)).values("latest")
    return {result.id: result for result in recorded(Measurement.objects.filter(pk__in=latest))}


def figures_of(catalog: Catalog, model: Model, limit: int = 1000) -> list[Figure]:
    """The model's first `limit` runs that have a result, in the matrix's order."""
    series = Series.objects.filter(model=model.id, latest__isnull=False)
    measured = set(series.values_list("run_id", flat=True))
    runs: dict[str, tuple[Module, Placement, str]] = {}
    for batch in matrix_of(catalog).select(Selection.of(model)) if measured else ():
        if not measured.isdisjoint(ids := batch.ids()):
            own = zip(ids, batch.group.placements, fingerprints_of(batch), strict=True)
            for run_id, placement, fingerprint in own:
                if run_id in measured and len(runs) < limit:
                    runs[run_id] = (batch.module, placement, fingerprint)
        if len(runs) == limit:
            break
    results = latest_results(runs)
    return [
        Figure(
            module.name + placement.name,
            catalog.full_name(module.build.backend) if module.build.backend else "",
            module.build.config.name if module.build.config else "",
            placement.execution.name if placement.execution else "",
            placement.device.name,
            state_of(results[run_id].status, results[run_id].fingerprint, fingerprint),
            results[run_id],
        )
        for run_id, (module, placement, fingerprint) in runs.items()
        if run_id in results  # It may have been withdrawn just now.
    ]


def _series_around(batches: Sequence[Batch]) -> QuerySet[Series]:
    """Those of the batches' runs, and few others: cheaper to ask for than each run by its ID."""
    modules = [batch.module for batch in batches]
    placements = [item for group in {batch.group for batch in batches} for item in group.placements]
    return Series.objects.filter(
        model__in={module.source.model.id for module in modules},
        device__in={placement.device.id for placement in placements},
        compile_config__in={id_or_blank(module.build.config) for module in modules},
        execution_config__in={id_or_blank(placement.execution) for placement in placements},
    )
