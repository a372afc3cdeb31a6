"""What the write path records."""

import uuid

from django.db import models
from django.utils import timezone


class Revision(models.Model):
    """One write to the catalog."""

    class Via(models.TextChoices):
        ADMIN = "admin"
        API = "api", "API"
        COMMAND = "command"

    number = models.PositiveIntegerField(primary_key=True)
    # Numbers recur after a rollback or a restore, so caches go by the token.
    token = models.UUIDField(default=uuid.uuid4, editable=False)
    time = models.DateTimeField(default=timezone.now)
    actor = models.TextField()
    via = models.CharField(max_length=16, choices=Via)
    note = models.TextField(blank=True)

    class Meta:
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"revision {self.number}"


class Change(models.Model):
    """One entry before and after a revision, in its frozen form: IDs outlive renames."""

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="changes")
    section = models.CharField(max_length=32)
    entry_id = models.UUIDField(db_index=True)
    before = models.TextField(blank=True)
    after = models.TextField()

    class Meta:
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"{self.section} {self.entry_id} in revision {self.revision_id}"


class Origin(models.Model):
    """A file's entries as it last brought them, to tell its edits from those made elsewhere."""

    name = models.CharField(max_length=255, primary_key=True)
    entries = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
