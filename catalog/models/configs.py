"""The entries that give a stage its flags."""

from typing import ClassVar

from django.db import models
from django.db.models import Q

from catalog.core import entries
from catalog.models.base import (
    Entry,
    KeyedEntry,
    holds,
    items,
    reference,
    required_unless_reserved,
    text,
)


class Config(KeyedEntry):
    flags = items("Command-line arguments, passed as they are: no shell splits or unquotes them.")

    class Meta(KeyedEntry.Meta):
        abstract = True


class ImportConfig(Config):
    entry_kind = entries.ImportConfig

    format = reference("Term", "The format of the models that it imports.")

    class Meta(Config.Meta):
        constraints: ClassVar = [*Config.Meta.constraints, required_unless_reserved("format")]


class CompileConfig(Config):
    entry_kind = entries.CompileConfig

    backend = reference("Backend", "What it compiles for. This also settles the toolchain.")
    architectures = items("The architectures that its modules run on. Empty means any.")

    class Meta(Config.Meta):
        constraints: ClassVar = [*Config.Meta.constraints, required_unless_reserved("backend")]


class ExecutionConfig(Config):
    entry_kind = entries.ExecutionConfig

    backends = items("The backends that it is meant for. Empty means any.")


class Input(Config):
    entry_kind = entries.Input

    source = text("A URL or relative path of the data, if it is a file.")
    checksum = text("The file's SHA-256.")


class Axis(Entry):
    entry_kind = entries.Axis

    position = models.PositiveSmallIntegerField(
        unique=True, help_text="Its place in the run ID, from 4. It never changes."
    )
    default = models.CharField(
        max_length=255, help_text="The name of the value that runs had before this axis existed."
    )

    class Meta(Entry.Meta):
        verbose_name_plural = "axes"
        constraints: ClassVar = [
            *Entry.Meta.constraints,
            holds("follows_the_fixed_positions", Q(position__gte=4)),
        ]


class AxisValue(Config):
    entry_kind = entries.AxisValue

    axis = reference("Axis", "The axis that it is a value of.", null=False)
