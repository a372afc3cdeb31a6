"""What is measured, and on what."""

from typing import ClassVar

from django.db import models
from django.db.models import Q

from catalog.core import entries
from catalog.models.base import (
    KeyedEntry,
    holds,
    items,
    mapping,
    reference,
    required_unless_reserved,
    runner_labels,
    text,
)


class Model(KeyedEntry):
    entry_kind = entries.Model

    format = reference("Term", "The format of the model file.")
    source = text("A URL, or a path relative to the catalog file.")
    checksum = text("The file's SHA-256. With one, moving the file changes no fingerprint.")
    fetch = models.BooleanField(default=True, help_text="Turn off if the tool fetches the model.")
    entry = text("The function to call, such as main.")
    inputs = items("The shape and type of each input, such as 1x3x224x224xf32.")
    loader = mapping("For a model that code builds: its module and class.")
    op_dialect = text("How its ops are named, such as edge or onnx.")
    ops = items("The ops that it uses, as read from the model file. Empty means unknown.")

    class Meta(KeyedEntry.Meta):
        constraints: ClassVar = [*KeyedEntry.Meta.constraints, required_unless_reserved("format")]


class Device(KeyedEntry):
    entry_kind = entries.Device

    kind = reference("Term", "Such as cpu or gpu.")
    architecture = reference("Term", "Compile configs can be limited to architectures.")
    os = models.TextField("OS", blank=True, help_text="Such as linux or android.")
    hardware = text("The processor's model, or whatever else tells this hardware apart.")
    machine = text("The physical machine. One phone can be several devices.")
    pinned_cores = items("The numbers of the cores to run on. Empty means all.")
    backends = items("The backends that are available on it. Empty means any.")
    runner = runner_labels("The CI runner that reaches it: one or more labels.")
    timeout_minutes = models.PositiveIntegerField(
        null=True, blank=True, help_text="How long one run may take."
    )

    class Meta(KeyedEntry.Meta):
        constraints: ClassVar = [
            *KeyedEntry.Meta.constraints,
            required_unless_reserved("kind"),
            holds("timeout_is_positive", Q(timeout_minutes__gt=0)),
        ]
