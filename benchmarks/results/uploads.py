"""Taking back what one import stored."""

from typing import Any

from django.db.models import Exists, Min, OuterRef
from django.utils import timezone

from benchmarks.models import Commit, Measurement, Series, Upload
from benchmarks.results.bulk import among
from benchmarks.results.recording import move, results_locked
from benchmarks.results.series import point_at_latest
from catalog.core.problems import ConflictError, NotFoundError, Problem

_FIELDS = ("id", "time", "actor", "files", "commit", "count", "withdrawn_at", "withdrawn_by")


def describe(upload: Upload) -> dict[str, Any]:
    return {name: getattr(upload, name) for name in _FIELDS}


def find_upload(number: int) -> Upload:
    if not (upload := Upload.objects.filter(pk=number).first()):
        raise NotFoundError(f"There is no upload {number}.")
    return upload


def withdraw(number: int, actor: str) -> Upload:
    """Deletes the upload's results, with the commits and series that have no others."""
    with results_locked():
        upload = find_upload(number)
        if upload.withdrawn_at:
            message = f"Upload {number} was withdrawn already, by {upload.withdrawn_by}."
            raise ConflictError([Problem(message)])
        results = Measurement.objects.filter(pk__range=(upload.first_result, upload.last_result))
        series = among(results.values_list("series", flat=True).distinct())
        firsts = dict(results.values_list("commit").annotate(Min("finished_at")))
        results.delete()

        touched = Series.objects.filter(pk__in=series)
        touched.update(latest=None, status="")
        point_at_latest(Measurement.objects.filter(series__in=series))
        touched.exclude(Exists(Measurement.objects.filter(series=OuterRef("pk")))).delete()
        for commit in Commit.objects.filter(pk__in=among(firsts)):
            first = commit.measurement_set.aggregate(first=Min("finished_at"))["first"]
            if first is None:
                commit.delete()
            elif commit.time == firsts[commit.pk]:  # It had its time from a withdrawn result.
                move(commit, min(first, timezone.now()))

        upload.withdrawn_at, upload.withdrawn_by = timezone.now(), actor
        upload.save()
    return upload
