"""Reads what `compare` judges: the results at two commits, and those before them."""

from collections import defaultdict

from django.db.models import Q, QuerySet, Window
from django.db.models.functions import RowNumber

from benchmarks.models import Commit, Measurement, Series
from benchmarks.results.bulk import among, last_key
from benchmarks.results.stored import decode_details, decode_metrics, results_at
from benchmarks.results.verdicts import Attempt

HISTORY_READ = 20

BySeries = dict[int, list[Attempt]]
"""By the key of a series, oldest first."""


class Attempts:
    def __init__(self, base: Commit, head: Commit) -> None:
        self._base, self._head = base, head
        # An upload that arrives between two of the queries is in neither.
        self._arrived = Q(pk__lte=last_key(Measurement))
        self._results = Measurement.objects.filter(self._arrived)

    def measured(self, selected: QuerySet[Series]) -> dict[str, int]:
        """The keys, by run ID, of those with a result at either commit."""
        results = self._results.filter(commit__in=[self._base, self._head])
        series = selected.filter(pk__in=results.values("series"))
        return dict(series.values_list("run_id", "pk").iterator())

    def at_head(self, series: QuerySet[Series]) -> QuerySet[Series]:
        return series.filter(pk__in=self._results.filter(commit=self._head).values("series"))

    def at_both(self, keys: list[int]) -> tuple[BySeries, BySeries]:
        return self._repeats(self._base, keys), self._repeats(self._head, keys)

    def earlier(self, keys: list[int]) -> BySeries:
        """The main line's last good results before both commits."""
        results = self._results.filter(
            series__in=among(keys),
            status="ok",
            pull_request="",
            commit_time__lte=min(self._base.time, self._head.time),
        ).exclude(commit__in=[self._base, self._head])
        rank = Window(RowNumber(), partition_by="series", order_by=list(Measurement.NEWEST_FIRST))
        last = results.annotate(rank=rank).filter(rank__lte=HISTORY_READ)
        return _by_series(last.order_by(*Measurement.NEWEST_FIRST).reverse())

    def _repeats(self, commit: Commit, keys: list[int]) -> BySeries:
        """Each run's last attempt, and those with the same model file and tools."""
        attempts = _by_series(results_at(commit, keys).filter(self._arrived))
        # Details hold logs, so they are read only where there is a choice or an error to tell.
        unclear = [key for key, own in attempts.items() if len(own) > 1 or own[0].status != "ok"]
        results = results_at(commit, unclear).filter(self._arrived).order_by("-finished_at", "-pk")
        rows = results.values_list("series", "status", "fingerprint", "metrics", "details")
        last_means: dict[int, object] = {}
        repeats = defaultdict(list)
        for key, status, fingerprint, metrics, text in rows.iterator():
            details = decode_details(text)
            if last_means.setdefault(key, details.means) == details.means:
                error = "" if status == "ok" else details.error or status
                repeats[key].append(Attempt(status, fingerprint, decode_metrics(metrics), error))
        return attempts | {key: own[::-1] for key, own in repeats.items()}


def _by_series(results: QuerySet[Measurement]) -> BySeries:
    attempts = defaultdict(list)
    rows = results.values_list("series", "status", "fingerprint", "metrics")
    for key, status, fingerprint, metrics in rows:
        attempts[key].append(Attempt(status, fingerprint, decode_metrics(metrics)))
    return dict(attempts)
