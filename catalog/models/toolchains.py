"""Toolchains, their backends and op tables, and the terms that describe them."""

from django.db import models

from catalog.core import entries
from catalog.models.base import Entry, items, mapping, reference, runner_labels, text


class Term(Entry):
    entry_kind = entries.Term

    vocabulary = models.CharField(
        max_length=64, help_text="format, device_kind, architecture, or one of your own."
    )
    printed_as = text("How the upstream project prints it, such as ModelFormat::ONNX.")


class Toolchain(Entry):
    entry_kind = entries.Toolchain

    version = text("Part of every fingerprint of its runs.")
    version_command = items("Prints the version that is installed on a machine.")
    typed_options = mapping("For an option of configs, the vocabulary that its value comes from.")
    import_stage = mapping("Turns a model file into the compiler's input.", "import")
    compile_stage = mapping("Builds a module. Reads the model and the compile config.", "compile")
    run_stage = mapping("Measures a module on a device.", "run")
    report = models.JSONField(
        null=True, blank=True, help_text="Where the measurements are. Without one, wall time."
    )
    compile_runner = runner_labels("The CI runner that builds its modules: one or more labels.")


class Backend(Entry):
    entry_kind = entries.Backend

    toolchain = reference("Toolchain", "The toolchain that targets it.", null=False)
    printed_as = text("How the toolchain prints it, such as Backend::PDLITE.")
    formats = items("The model formats that it reads. Empty means any.")
    device_kinds = items("The kinds of device that it runs on. Empty means any.")
    preference = models.IntegerField(
        default=0, help_text="Among the backends that fit, the lowest number is chosen first."
    )
    fallback = models.BooleanField(default=False, help_text="Ops that it lacks run on the CPU.")
    op_version = text("The version of its op table that is in force.")
    op_dialect = text("How its op table names ops, such as edge or onnx.")
    probe_command = items("Succeeds on a machine where this backend is installed.")


class OpCapability(Entry):
    entry_kind = entries.OpCapability

    name = models.CharField("op", max_length=255, help_text="With its overload: aten.add.Tensor.")
    backend = reference("Backend", "The backend that implements it.", null=False)
    version = models.CharField(max_length=255, help_text="The version of the op table.")
    category = text("A heading to group it under, such as pooling.")
    texture = models.BooleanField(default=True, help_text="Works on texture storage.")
    buffer = models.BooleanField(default=False, help_text="Works on buffer storage.")
    dynamic_shape = models.BooleanField(default=False, help_text="Works with dynamic shapes.")
    data_types = items("The data types that it supports. Empty means unknown.")

    class Meta(Entry.Meta):
        verbose_name_plural = "op capabilities"
