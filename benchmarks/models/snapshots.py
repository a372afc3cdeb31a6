from typing import Any, NoReturn

from django.db import models
from django.utils import timezone

from catalog.core.problems import BenchgridError


class _Unchangeable(models.QuerySet["Snapshot"]):
    def update(self, **fields: Any) -> NoReturn:
        _refuse()

    def delete(self) -> NoReturn:
        _refuse()


class _Snapshots(models.Manager["Snapshot"]):
    def get_queryset(self) -> models.QuerySet["Snapshot"]:
        return _Unchangeable(self.model, using=self._db).defer("content")


class Snapshot(models.Model):
    """The whole catalog as it once was, and so the matrix of that time."""

    name = models.CharField(max_length=255, help_text="Such as a release or a commit.")
    folded_name = models.TextField(unique=True, editable=False)
    note = models.TextField(blank=True, help_text="Why it was taken.")
    time = models.DateTimeField(default=timezone.now, editable=False)
    actor = models.TextField(editable=False)
    revision = models.PositiveIntegerField(editable=False)
    runs = models.PositiveBigIntegerField(editable=False)
    digest = models.CharField(max_length=64, editable=False, help_text="SHA-256 of the entries.")
    content = models.BinaryField(help_text="The packed entries, compressed.")

    objects = _Snapshots()

    class Meta:
        default_permissions = ("add", "view")
        ordering = ("-id",)

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            _refuse()
        super().save(force_insert=True, using=options.get("using"))

    def delete(self, *arguments: Any, **options: Any) -> NoReturn:
        _refuse()


class Departures(models.Model):
    """An index of the runs that a snapshot has and the next one lacks, and of their modules."""

    snapshot = models.OneToOneField(Snapshot, models.PROTECT, primary_key=True)
    prefixes = models.TextField(help_text="A line for each model: its ID and the IDs' starts.")

    class Meta:
        default_permissions = ()


def _refuse() -> NoReturn:
    raise BenchgridError("A snapshot cannot be changed or deleted.")
