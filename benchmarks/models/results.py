"""What was measured. Only `benchmarks.results` writes these tables.

Their foreign keys are not checked by the database, which would cost a third of a large import.
"""

from django.db import models


class Commit(models.Model):
    """A state of the code under test."""

    name = models.CharField(max_length=255, unique=True, help_text="Usually a commit's hash.")
    time = models.DateTimeField(help_text="Its place in every history.")

    class Meta:
        default_permissions = ()
        ordering = ("-time", "-id")

    def __str__(self) -> str:
        return self.name


class Series(models.Model):
    """A run that has results, with its latest state. It outlives the run's place in the matrix."""

    run_id = models.CharField(max_length=64)
    name = models.TextField(help_text="The run's name when it was last reported.")
    # The IDs of the entries that the run's ID is made of, which therefore never change.
    model = models.CharField(max_length=36)
    compile_config = models.CharField(max_length=36, blank=True)
    execution_config = models.CharField(max_length=36, blank=True)
    device = models.CharField(max_length=36)
    # Copied from the latest result, so that a page of the matrix reads this table alone. A run with
    # results of pull requests only has no latest one, and an empty status.
    latest = models.ForeignKey(
        "Measurement", models.DO_NOTHING, "+", null=True, db_index=False, db_constraint=False
    )
    status = models.CharField(max_length=8)
    fingerprint = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()
        verbose_name_plural = "series"
        constraints = (models.UniqueConstraint(fields=["run_id"], name="one_series_per_run"),)
        indexes = (models.Index(fields=["model", "device"], name="series_by_cell"),)

    def __str__(self) -> str:
        return self.name


class Measurement(models.Model):
    """One result of one run at one commit."""

    series = models.ForeignKey(Series, models.DO_NOTHING, db_index=False, db_constraint=False)
    commit = models.ForeignKey(Commit, models.DO_NOTHING, db_index=False, db_constraint=False)
    commit_time = models.DateTimeField(help_text="The commit's, so that an index orders a history.")
    pull_request = models.CharField(max_length=255, blank=True, help_text="None on the main line.")
    finished_at = models.DateTimeField()
    digest = models.BigIntegerField(help_text="Of the result as it was sent, to know it again.")
    status = models.CharField(max_length=8)
    fingerprint = models.CharField(max_length=64)
    duration_seconds = models.FloatField(null=True)
    # JSON kept as text: PostgreSQL's JSON type refuses the NUL that a tool's output may hold.
    metrics = models.TextField()
    details = models.TextField(help_text="The error, host, versions, model's hash and log.")

    NEWEST_FIRST = ("-commit_time", "-commit_id", "-finished_at", "-id")

    class Meta:
        default_permissions = ("view",)
        verbose_name = "result"
        constraints = (
            models.UniqueConstraint(fields=["commit", "series", "digest"], name="result_once"),
        )
        indexes = (
            models.Index(
                fields=["series", "commit_time", "commit", "finished_at", "id"], name="history"
            ),
        )

    def __str__(self) -> str:
        return f"Result {self.pk}"


class Upload(models.Model):
    """One import that stored results. It stays on record when they are withdrawn."""

    time = models.DateTimeField()
    actor = models.TextField()
    files = models.TextField(help_text="Their names.")
    commit = models.CharField(max_length=255, blank=True, help_text="None if it had several.")
    count = models.PositiveIntegerField(help_text="The results that were new.")
    # Imports take turns, so the keys between these two are all this one's.
    first_result = models.BigIntegerField()
    last_result = models.BigIntegerField()
    withdrawn_at = models.DateTimeField(null=True)
    withdrawn_by = models.TextField(blank=True)

    class Meta:
        default_permissions = ()
        ordering = ("-id",)

    def __str__(self) -> str:
        return f"Upload {self.pk}"
