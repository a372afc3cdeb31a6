"""The one way in for results: check all, then store all in one transaction."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from operator import attrgetter
from typing import NamedTuple

import msgspec
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from benchmarks.models import Commit, Measurement, Series
from benchmarks.reports.result import Result
from benchmarks.results.bulk import among, insert
from benchmarks.results.commits import commit_name
from benchmarks.results.planned import Planned, find_runs
from benchmarks.results.stored import Details
from catalog import store
from catalog.core.problems import BenchgridError

_IMPORT_LOCK = 0x726573756C
"""Not the catalog's, so that on PostgreSQL a long import holds up no edit."""
_COLUMNS = (
    *("series_id", "digest", "commit_id", "commit_time", "finished_at"),
    *("status", "fingerprint", "metrics", "details", "duration_seconds"),
)
_POINT_AT_LATEST = """
    UPDATE benchmarks_series SET (latest_id, status, fingerprint) = (
        SELECT id, status, fingerprint FROM benchmarks_measurement
        WHERE series_id = benchmarks_series.id
        ORDER BY commit_time DESC, commit_id DESC, finished_at DESC, id DESC LIMIT 1
    ) WHERE id IN (SELECT series_id FROM benchmarks_measurement WHERE {})
"""

_canonical = msgspec.json.Encoder(order="sorted").encode
_details_of = attrgetter(*Details.__struct_fields__)


class Delivery(NamedTuple):
    results: Sequence[Result]
    commit: str
    commit_time: datetime | None = None
    """Without one, a new commit takes the time of its first result."""


class Receipt(NamedTuple):
    commits: list[str]
    recorded: int
    duplicates: int
    """Results that were stored already."""
    failed: int
    """Of those sent, the failures and timeouts."""
    outdated: int
    """Of those sent, the ones whose fingerprint is not their run's present one."""
    superseded: int = 0
    """Lines that a later one of their file replaced. No other count includes them."""


def record_all(deliveries: Sequence[Delivery], *, dry_run: bool = False) -> Receipt:
    """A result without a fingerprint counts as measured under its run's present definition."""
    names = [commit_name(delivery.commit) for delivery in deliveries]
    sent = [result for delivery in deliveries for result in delivery.results]
    if not sent:
        raise BenchgridError("There are no results to record.")
    runs = find_runs(store.current(), (result.id for result in sent))
    with store.locked(_IMPORT_LOCK):
        series, last = _series_of(runs), _last_key(Measurement)
        recorded = sum(_store(delivery, series, runs) for delivery in deliveries)
        _point_at_latest("id > %s", last)
        transaction.set_rollback(dry_run)
    return Receipt(
        names,
        recorded,
        duplicates=len(sent) - recorded,
        failed=sum(result.status != "ok" for result in sent),
        outdated=sum(item.fingerprint not in ("", runs[item.id].fingerprint) for item in sent),
    )


def _store(delivery: Delivery, series: Mapping[str, int], runs: Mapping[str, Planned]) -> int:
    """Inserts the results that are not stored yet, and counts them."""
    results, now = delivery.results, timezone.now()
    time = delivery.commit_time or min([now, *(item.finished_at or now for item in results)])
    name = commit_name(delivery.commit)
    commit, _ = Commit.objects.get_or_create(name=name, defaults={"time": time})
    if delivery.commit_time and commit.time != time:
        _move(commit, time)
    keys = among({series[result.id] for result in results})
    known = Measurement.objects.filter(commit=commit, series__in=keys)
    digests = set(known.values_list("series_id", "digest"))
    # An export has the time and fingerprint that were filled in here, and so another digest.
    outcome = ("series_id", "finished_at", "status", "fingerprint", "metrics")
    outcomes = set(known.values_list(*outcome)) if digests else set()
    rows, of_commit = [], (commit.pk, _timestamp(commit.time))
    for result in results:
        key, metrics = series[result.id], _canonical(result.metrics).decode()
        fingerprint = result.fingerprint or runs[result.id].fingerprint
        details = _canonical(Details(*_details_of(result))).decode()
        digest = _digest(result, metrics, details)
        figures = (result.status, fingerprint, metrics)
        if (key, digest) not in digests and (key, result.finished_at, *figures) not in outcomes:
            digests.add((key, digest))
            finished = _timestamp(result.finished_at or now)
            seconds = result.duration_seconds
            rows.append((key, digest, *of_commit, finished, *figures, details, seconds))
    insert(Measurement, _COLUMNS, rows)
    return len(rows)


def _series_of(runs: Mapping[str, Planned]) -> dict[str, int]:
    """The key of each run's series, which is made or renamed where it must be."""
    known = Series.objects.filter(run_id__in=among(runs)).values_list("run_id", "pk", "name")
    keys, renamed = {}, []
    for run_id, key, name in known:
        keys[run_id] = key
        if name != runs[run_id].name:
            renamed.append((runs[run_id].name, key))
    with connection.cursor() as cursor:
        cursor.executemany("UPDATE benchmarks_series SET name = %s WHERE id = %s", renamed)
    if new := [(*run, "") for run in runs.values() if run.run_id not in keys]:
        last = _last_key(Series)
        insert(Series, (*Planned._fields, "status"), new)
        keys.update(Series.objects.filter(pk__gt=last).values_list("run_id", "pk"))
    return keys


def _move(commit: Commit, time: datetime) -> None:
    commit.time = time
    commit.save()
    Measurement.objects.filter(commit=commit).update(commit_time=time)
    _point_at_latest("commit_id = %s", commit.pk)


def _point_at_latest(condition: str, value: int) -> None:
    """Bring up to date the series of the results that meet the condition."""
    with connection.cursor() as cursor:
        cursor.execute(_POINT_AT_LATEST.format(condition), [value])


def _last_key(table: type[Series | Measurement]) -> int:
    return int(table.objects.aggregate(last=Max("pk"))["last"] or 0)


def _digest(result: Result, metrics: str, details: str) -> int:
    """Covers the time and the figures, which tell a second measurement from the same sent again."""
    finished = result.finished_at and result.finished_at.timestamp()
    sent = (finished, result.status, result.fingerprint, result.duration_seconds, metrics, details)
    return int.from_bytes(hashlib.blake2b(_canonical(sent), digest_size=8).digest(), signed=True)


def _timestamp(time: datetime) -> str:
    """As Django writes it for SQLite. Its connections to PostgreSQL are in UTC, and read it so."""
    return str(time.astimezone(UTC).replace(tzinfo=None))
