"""Keeps each run's series: its row, its name, and which of its results is the latest."""

from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from benchmarks.models import Measurement, Series
from benchmarks.results.bulk import among, insert, last_key
from benchmarks.results.planned import Planned
from benchmarks.results.spool import Spool

_POINT_AT_LATEST = """
    UPDATE benchmarks_series SET (latest_id, status, fingerprint) = (
        SELECT id, status, fingerprint FROM benchmarks_measurement
        WHERE series_id = benchmarks_series.id AND pull_request = ''
        ORDER BY commit_time DESC, commit_id DESC, finished_at DESC, id DESC LIMIT 1
    ) WHERE id IN ({})
"""


class Target(NamedTuple):
    """Where a run's results go."""

    series: int
    fingerprint: str
    """The run's present one."""


def targets_of(planned: Spool[Planned]) -> dict[str, Target]:
    """By run ID. A series is made or renamed where it must be."""
    targets = {}
    for chunk in planned.chunks():
        keys = _keys_of({run.run_id: run for run in chunk})
        targets.update({run.run_id: Target(keys[run.run_id], run.fingerprint) for run in chunk})
    return targets


def point_at_latest(results: QuerySet[Measurement]) -> None:
    """Brings up to date the series that these results are on the main line of."""
    query, values = results.filter(pull_request="").values("series").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(_POINT_AT_LATEST.format(query), values)


def _keys_of(runs: dict[str, Planned]) -> dict[str, int]:
    known = Series.objects.filter(run_id__in=among(runs)).values_list("run_id", "pk", "name")
    keys, renamed = {}, []
    for run_id, key, name in known:
        keys[run_id] = key
        if name != runs[run_id].name:
            renamed.append((runs[run_id].name, key))
    with connection.cursor() as cursor:
        cursor.executemany("UPDATE benchmarks_series SET name = %s WHERE id = %s", renamed)
    if new := [(*run, "") for run in runs.values() if run.run_id not in keys]:
        last = last_key(Series)
        insert(Series, (*Planned._fields, "status"), new)
        keys.update(Series.objects.filter(pk__gt=last).values_list("run_id", "pk"))
    return keys
