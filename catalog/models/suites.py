"""What is scheduled, and how."""

from typing import ClassVar

from django.db import models
from django.db.models import Q

from catalog.core import entries
from catalog.models.base import Entry, holds, items, mapping, runner_labels, text


class Suite(Entry):
    entry_kind = entries.Suite

    blocks = items("Each block gives every combination of what it selects that can run.")


class Rule(Entry):
    entry_kind = entries.Rule

    match = mapping("The rule applies to the runs that meet every condition given.")
    reason = models.TextField(help_text="Why the rule exists. Shown wherever it has an effect.")
    link = text("The URL of a bug report or discussion.")
    priority = models.IntegerField(default=0, help_text="Higher ones apply later, and so win.")
    skip = models.BooleanField(default=False, help_text="Leaves the runs out of the matrix.")
    runner = runner_labels("Sends the runs to this CI runner instead of the device's.")
    timeout_minutes = models.PositiveIntegerField(
        null=True, blank=True, help_text="Takes the place of the device's timeout."
    )
    extra_flags = items("Added to the run command, where it reads ${extra_flags}.")
    threshold_percent = models.FloatField(
        null=True, blank=True, help_text="The smallest change that counts as a regression."
    )

    class Meta(Entry.Meta):
        constraints: ClassVar = [
            *Entry.Meta.constraints,
            holds("has_reason", ~Q(reason="")),
            holds("timeout_is_positive", Q(timeout_minutes__gt=0)),
        ]


class Durations(Entry):
    entry_kind = entries.Durations

    models = mapping("The seconds that a typical run of each model takes.")
    compile_configs = mapping("How many times as long a run takes with each compile config.")
    execution_configs = mapping("How many times as long a run takes with each execution config.")
    devices = mapping("How many times as long a run takes on each device.")

    class Meta(Entry.Meta):
        verbose_name = "duration table"
