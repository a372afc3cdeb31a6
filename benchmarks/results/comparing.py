"""Two commits' results, set against each other and against what was planned."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber

from benchmarks.filters import Filters
from benchmarks.models import Commit, Measurement, Series
from benchmarks.results.bulk import among
from benchmarks.results.commits import find_commit
from benchmarks.results.noise import DEFAULT_THRESHOLD_PERCENT
from benchmarks.results.selecting import planned_matrix, selected_series
from benchmarks.results.stored import decode_details, decode_metrics
from benchmarks.results.verdicts import Attempt, Judged, Verdict, judge
from catalog.core import shapes
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError, suggest
from catalog.core.shapes.base import reading_field

FAILING = (Verdict.REGRESSED, Verdict.NEWLY_FAILED, Verdict.MISSING)
HISTORY_READ = 20
UNMEASURED_LISTED = 1000
HELP = {
    "base": "The commit to compare with.",
    "head": "The commit to judge.",
    "threshold": "The smallest change that counts, in percent, where no rule sets one. "
    f"Default: {DEFAULT_THRESHOLD_PERCENT:g}.",
    "fail_on": f"The verdicts that fail the comparison, or `none`. Default: {','.join(FAILING)}.",
}

_MOVED = {Verdict.REGRESSED, Verdict.IMPROVED, Verdict.INCONCLUSIVE}
_COMPARED = {*_MOVED, Verdict.UNCHANGED, Verdict.FIXED, Verdict.NEWLY_FAILED}


@dataclass(frozen=True)
class Comparison:
    base: str
    head: str
    counts: dict[Verdict, int]
    runs: dict[Verdict, list[Judged]]
    """The largest changes first. Of the unmeasured, which may be a whole matrix, only the first."""
    fail_on: tuple[Verdict, ...]

    @property
    def failures(self) -> list[Verdict]:
        return [verdict for verdict in self.fail_on if self.counts[verdict]]

    def report(self) -> dict[str, Any]:
        summary = {"base": self.base, "head": self.head, "passed": not self.failures}
        return dict(msgspec.to_builtins(summary | {"counts": self.counts} | self.runs))


def compare(
    base: str, head: str, filters: Filters, threshold: str | None = None, fail_on: str | None = None
) -> Comparison:
    """The arguments are text, as `HELP` describes them."""
    percent = DEFAULT_THRESHOLD_PERCENT if threshold is None else _read_percent(threshold)
    failing = FAILING if fail_on is None else _read_verdicts(fail_on)
    return _compare(find_commit(base), find_commit(head), filters, percent, failing)


def _compare(
    base: Commit, head: Commit, filters: Filters, threshold: float, fail_on: tuple[Verdict, ...]
) -> Comparison:
    if base == head:
        raise BenchgridError(f"Nothing to compare: both commits are {base}.")
    results = Measurement.objects.filter(series__in=selected_series(filters))
    before, after = (_at_commit(results.filter(commit=commit)) for commit in (base, head))
    runs, unlisted = _runs_to_judge(filters, before.keys() | after.keys(), after, threshold)

    def settle(chosen: Iterable[Judged], history: dict[str, list[Attempt]]) -> None:
        for run in chosen:
            was, now = before.get(run.id, []), after.get(run.id, [])
            earlier = history.get(run.id, [])
            run.verdict, run.changes = judge(was, now, run.threshold_percent, earlier)
            run.redefined = bool(was and now) and was[-1].fingerprint != now[-1].fingerprint

    settle(runs.values(), {})
    # A history can only matter to the few runs that moved by their threshold.
    moved = [run for run in runs.values() if run.verdict in _MOVED]
    settle(moved, _attempts(_history([run.id for run in moved], base, head)))
    if not any(run.verdict in _COMPARED and run.id in before for run in runs.values()):
        raise BenchgridError(
            f"Nothing to compare: {len(before):,} of the selected runs have a result at {base} "
            f"and {len(after):,} at {head}, but none can be judged from the one to the other."
        )
    for run_id, error in _last_errors(results.filter(commit=head)).items():
        if run_id in after and after[run_id][-1].status != "ok":
            runs[run_id].error = error

    by_verdict: dict[Verdict, list[Judged]] = {verdict: [] for verdict in Verdict}
    for run in sorted(runs.values(), key=_largest_change, reverse=True):
        by_verdict[run.verdict].append(run)
    counts = {verdict: len(listed) for verdict, listed in by_verdict.items()}
    counts[Verdict.UNMEASURED] += unlisted
    return Comparison(base.name, head.name, counts, by_verdict, fail_on)


def _read_percent(text: str) -> float:
    with reading_field("threshold"):
        return shapes.Positive().read(text.strip().removesuffix("%"), Catalog())


def _read_verdicts(text: str) -> tuple[Verdict, ...]:
    """From a list with commas, or `none`."""
    names = [name.strip().lower().replace("-", "_") for name in text.split(",")]
    if names == ["none"]:
        return ()
    for name in names:
        if name not in list(Verdict):
            raise BenchgridError(f"Unknown verdict {name[:100]!r}.{suggest(name, Verdict)}")
    return tuple(map(Verdict, dict.fromkeys(names)))


def _runs_to_judge(
    filters: Filters, measured: set[str], at_head: Iterable[str], default: float
) -> tuple[dict[str, Judged], int]:
    """The runs to judge, and how many unmeasured ones there are beyond those."""
    runs, unmeasured = {}, 0
    for batch in planned_matrix(filters):
        ids = batch.ids()
        if unmeasured >= UNMEASURED_LISTED and measured.isdisjoint(ids):
            unmeasured += len(ids)
            continue
        for run_id, name, effect in zip(ids, batch.names(), batch.group.effects, strict=True):
            unmeasured += run_id not in measured
            if run_id in measured or unmeasured <= UNMEASURED_LISTED:
                threshold = effect.threshold_percent or default
                runs[run_id] = Judged(run_id, name, Verdict.UNMEASURED, threshold)
    # A run that has left the matrix since is still judged, but nobody misses it.
    left = Series.objects.filter(run_id__in=among(set(at_head) - runs.keys()))
    for run_id, name in sorted(left.values_list("run_id", "name")):
        runs[run_id] = Judged(run_id, name, Verdict.UNMEASURED, default)
    return runs, max(unmeasured - UNMEASURED_LISTED, 0)


def _attempts(results: QuerySet[Measurement]) -> dict[str, list[Attempt]]:
    """By run ID, oldest first."""
    attempts = defaultdict(list)
    ordered = results.order_by(*Measurement.NEWEST_FIRST).reverse()
    for run_id, status, fingerprint, metrics in ordered.values_list(
        "series__run_id", "status", "fingerprint", "metrics"
    ):
        attempts[run_id].append(Attempt(status, fingerprint, decode_metrics(metrics)))
    return dict(attempts)


def _at_commit(results: QuerySet[Measurement]) -> dict[str, list[Attempt]]:
    """Only attempts with the model file and the tools of a run's last one are its repeats."""
    attempts = _attempts(results)
    # Details hold logs, so they are read only for the runs that have a choice to make.
    if not (repeated := [run_id for run_id, tries in attempts.items() if len(tries) > 1]):
        return attempts
    ordered = results.filter(series__run_id__in=among(repeated)).order_by(*Measurement.NEWEST_FIRST)
    rows = ordered.values_list("series__run_id", "status", "fingerprint", "metrics", "details")
    last_used: dict[str, object] = {}
    repeats = defaultdict(list)
    for run_id, status, fingerprint, metrics, text in rows.iterator():
        details = decode_details(text)
        used = (details.model_hash, details.tool_versions)
        if last_used.setdefault(run_id, used) == used:
            repeats[run_id].append(Attempt(status, fingerprint, decode_metrics(metrics)))
    return attempts | {run_id: tries[::-1] for run_id, tries in repeats.items()}


def _last_errors(results: QuerySet[Measurement]) -> dict[str, str]:
    failures = results.exclude(status="ok").order_by("finished_at", "pk")
    rows = failures.values_list("series__run_id", "status", "details")
    return {run_id: decode_details(details).error or status for run_id, status, details in rows}


def _history(run_ids: list[str], base: Commit, head: Commit) -> QuerySet[Measurement]:
    """Each run's last good results before both commits."""
    earlier = Measurement.objects.filter(
        series__run_id__in=among(run_ids), status="ok", commit_time__lte=min(base.time, head.time)
    ).exclude(commit__in=[base, head])
    rank = Window(RowNumber(), partition_by="series", order_by=list(Measurement.NEWEST_FIRST))
    return earlier.annotate(rank=rank).filter(rank__lte=HISTORY_READ)


def _largest_change(run: Judged) -> float:
    sizes = (abs(change.change_percent) for change in run.changes if change.verdict == run.verdict)
    return max(sizes, default=0)
