"""The one way in for results: check all, then store all in one transaction."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from benchmarks.models import Commit, Measurement, Upload
from benchmarks.results.arrivals import Arrival
from benchmarks.results.bulk import insert, last_key
from benchmarks.results.planned import Planned, find_runs
from benchmarks.results.series import Target, point_at_latest, targets_of
from benchmarks.results.spool import Spool
from benchmarks.results.stored import results_at
from catalog import store
from catalog.core.problems import BenchgridError

_LOCK = 0x726573756C
_COLUMNS = (
    *("series_id", "digest", "commit_id", "commit_time", "pull_request", "finished_at"),
    *("status", "fingerprint", "metrics", "details", "duration_seconds"),
)


class Receipt(NamedTuple):
    commits: list[str]
    recorded: int
    duplicates: int
    """Results that were stored already."""
    failed: int
    """Of those sent, the failures and timeouts."""
    outdated: int
    """Of those sent, the ones whose fingerprint is not their run's present one."""
    of_pull_requests: int
    """Of those sent, the ones that are not of the main line."""
    upload: int | None
    """The number to withdraw it by, if anything was stored."""
    superseded: int = 0
    """Lines that a later one of their file replaced. No other count includes them."""


def results_locked() -> AbstractContextManager[None]:
    """Not the catalog's lock, so that on PostgreSQL a long import holds up no edit."""
    return store.locked(_LOCK)


def record_all(
    arrivals: Spool[Arrival], actor: str, files: str, *, dry_run: bool = False
) -> Receipt:
    """A result without a fingerprint counts as measured under its run's present definition."""
    if not arrivals:
        raise BenchgridError("There are no results to record.")
    planned = Spool(Planned, find_runs(store.current(), (item.run_id for item in arrivals)))
    with results_locked():
        writer = _Writer(targets_of(planned), arrivals)
        for chunk in arrivals.chunks():
            writer.store(chunk)
        point_at_latest(Measurement.objects.filter(pk__gt=writer.last_before))
        names, upload = list(writer.commits), None
        if writer.recorded and not dry_run:
            upload = Upload.objects.create(
                time=writer.now,
                actor=actor,
                files=files,
                commit=names[0] if len(names) == 1 else "",
                count=writer.recorded,
                first_result=writer.last_before + 1,
                last_result=last_key(Measurement),
            ).pk
        transaction.set_rollback(dry_run)
    counts = (writer.failed, writer.outdated, writer.of_pull_requests)
    return Receipt(names, writer.recorded, len(arrivals) - writer.recorded, *counts, upload)


def move(commit: Commit, time: datetime) -> None:
    commit.time = time
    commit.save()
    results = Measurement.objects.filter(commit=commit)
    results.update(commit_time=time)
    point_at_latest(results)


class _Writer:
    """Inserts the results that are not stored yet, a chunk at a time, and counts."""

    def __init__(self, targets: Mapping[str, Target], arrivals: Spool[Arrival]) -> None:
        self._targets = targets
        self.now, self.last_before = timezone.now(), last_key(Measurement)
        self.commits = _commits_of(arrivals, self.now)
        self.recorded = self.failed = self.outdated = self.of_pull_requests = 0

    def store(self, chunk: Sequence[Arrival]) -> None:
        by_commit = defaultdict(list)
        for item in chunk:
            target = self._targets[item.run_id]
            self.failed += item.status != "ok"
            self.of_pull_requests += bool(item.pull_request)
            item.fingerprint = item.fingerprint or target.fingerprint
            self.outdated += item.fingerprint != target.fingerprint
            by_commit[item.commit].append((target.series, item))
        for name, sent in by_commit.items():
            commit = self.commits[name]
            of_commit = (commit.pk, _timestamp(commit.time))
            rows = [
                (
                    *(series, item.digest, *of_commit, item.pull_request),
                    _timestamp(item.finished_at or self.now),
                    *(item.status, item.fingerprint, item.metrics, item.details),
                    item.duration_seconds,
                )
                for series, item in self._new(commit, sent)
            ]
            insert(Measurement, _COLUMNS, rows)
            self.recorded += len(rows)

    def _new(self, commit: Commit, sent: list[tuple[int, Arrival]]) -> list[tuple[int, Arrival]]:
        new: dict[tuple[int, int], Arrival] = {}
        for series, item in sent:
            new.setdefault((series, item.digest), item)
        known = results_at(commit, {series for series, _ in new})
        digests = list(known.values_list("series_id", "digest"))
        for pair in digests:
            new.pop(pair, None)
        # An export has the time and fingerprint that were filled in here, and so another digest.
        outcome = ("series_id", "finished_at", "status", "fingerprint", "metrics")
        earlier = known.filter(pk__lte=self.last_before).values_list(*outcome)
        outcomes = set(earlier) if digests and new else set()
        return [
            (series, item)
            for (series, _), item in new.items()
            if (series, item.finished_at, item.status, item.fingerprint, item.metrics)
            not in outcomes
        ]


def _commits_of(arrivals: Spool[Arrival], now: datetime) -> dict[str, Commit]:
    """Each at the time that is given for it. A new one with none is at its first result's."""
    first: dict[str, datetime] = {}
    given: dict[str, datetime] = {}
    for item in arrivals:
        first[item.commit] = min(first.get(item.commit, now), item.finished_at or now)
        if item.commit_time:
            given[item.commit] = item.commit_time
    commits = {}
    for name, time in (first | given).items():
        commits[name], _ = Commit.objects.get_or_create(name=name, defaults={"time": time})
        if name in given and commits[name].time != time:
            move(commits[name], time)
    return commits


def _timestamp(time: datetime) -> str:
    """As Django writes it for SQLite. Its connections to PostgreSQL are in UTC, and read it so."""
    return str(time.astimezone(UTC).replace(tzinfo=None))
