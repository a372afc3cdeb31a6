"""What the admin shows of each kind."""

from typing import Any, BinaryIO, cast

from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile

from catalog import models
from catalog.admin.base import EntryAdmin
from catalog.admin.forms import controls, groups
from catalog.admin.forms.choosing import controls_of
from catalog.core import entries
from catalog.core.documents import Document
from catalog.core.frozen import Catalog
from catalog.core.keys import new_key
from catalog.ops.inspection import read_model
from catalog.ops.saving import op_fields


@admin.register(models.Term)
class TermAdmin(EntryAdmin):
    intro = "The words that other entries choose from: formats, device kinds, architectures."
    columns = ("vocabulary", "aliases", "printed_as")
    filters = ("vocabulary",)


@admin.register(models.Toolchain)
class ToolchainAdmin(EntryAdmin):
    intro = (
        "The commands that import, compile and run a model. Placeholders such as ${model.entry} "
        "are filled for each run; those in capitals, such as ${MODULE_DIR}, on the machine."
    )
    columns = ("version", "description")
    sections = {
        "Stages": ("import", "compile", "run", "report"),
        "Further settings": ("version_command", "compile_runner", "typed_options"),
    }
    placeholders = {
        "import": "${MODEL_PATH}, ${import.flags} and ${IMPORTED_PATH}",
        "compile": "${MODEL_PATH} or ${IMPORTED_PATH}, ${compile.flags} and ${MODULE_DIR}",
        "run": "${MODULE_DIR}, ${execution.flags}, ${extra_flags} and ${REPORT_PATH}",
    }

    def controls(self, catalog: Catalog) -> dict[str, controls.Control]:
        chosen = super().controls(catalog)
        for stage, usual in self.placeholders.items():
            commands = cast(groups.Stage, chosen[stage]).parts["commands"]
            commands.help = f"The usual placeholders are {usual}."
        return chosen


@admin.register(models.Backend)
class BackendAdmin(EntryAdmin):
    intro = "A toolchain's targets, with the formats that each reads and the devices it runs on."
    columns = ("toolchain", "formats", "device_kinds", "preference", "fallback")
    filters = ("toolchain", "formats", "device_kinds")
    sections = {
        "Ops": ("fallback", "op_version", "op_dialect"),
        "Further settings": ("preference", "printed_as", "probe_command"),
    }


@admin.register(models.OpCapability)
class OpCapabilityAdmin(EntryAdmin):
    intro = "The ops that each version of a backend implements."
    columns = ("backend", "version", "category", "texture", "buffer", "dynamic_shape", "data_types")
    filters = ("backend", "version", "category", "dynamic_shape")


@admin.register(models.Model)
class ModelAdmin(EntryAdmin):
    intro = "What is measured: a model's file, its entry point and inputs, and the ops it uses."
    columns = ("format", "inputs", "ops")
    filters = ("format",)
    sections = {"Ops": ("op_dialect", "ops")}
    upload_help = "An ONNX, TFLite or .pt2 file. Only its list of ops is kept."

    def read_upload(self, file: UploadedFile, catalog: Catalog) -> Document:
        return op_fields(read_model(cast(BinaryIO, file.file), file.name or "The file"))


@admin.register(models.ImportConfig)
class ImportConfigAdmin(EntryAdmin):
    intro = "How models of one format become the compiler's input."
    columns = ("format", "flags")
    filters = ("format",)


@admin.register(models.CompileConfig)
class CompileConfigAdmin(EntryAdmin):
    intro = "A backend, and the flags to compile for it with."
    columns = ("backend", "architectures", "flags")
    filters = ("backend", "architectures")


@admin.register(models.ExecutionConfig)
class ExecutionConfigAdmin(EntryAdmin):
    intro = "The flags that a compiled module is run with, such as its number of threads."
    columns = ("backends", "flags")
    filters = ("backends",)


@admin.register(models.Input)
class InputAdmin(EntryAdmin):
    intro = "The data that is fed to a model."
    columns = ("source", "flags")


@admin.register(models.Device)
class DeviceAdmin(EntryAdmin):
    intro = "Where runs are measured, and the CI runner that reaches it."
    columns = ("kind", "architecture", "os", "machine", "runner")
    filters = ("kind", "architecture", "os", "runner")
    sections = {"In CI": ("machine", "runner", "timeout_minutes")}


class NewValues(groups.Rows):
    def read(self, name: str, typed: controls.Typed) -> Any:
        # With a key of its own, a row cannot be taken for an edit of a value of the same name.
        return [row | {"key": new_key()} for row in super().read(name, typed) if row]


@admin.register(models.Axis)
class AxisAdmin(EntryAdmin):
    intro = "A further dimension of runs, such as a warm or cold cache. Adding one changes no ID."
    columns = ("position", "default")

    def controls(self, catalog: Catalog) -> dict[str, controls.Control]:
        value = controls_of(entries.AxisValue, catalog)
        row = groups.Group(label="Value", parts={name: value[name] for name in ("name", "flags")})
        values = NewValues(label="New values", help="Besides the default.", row=row)
        return super().controls(catalog) | {"values": values}

    def initial(self, catalog: Catalog) -> Document:
        last = max((axis.position for axis in catalog.all(entries.Axis)), default=3)
        return {"position": last + 1, "values": [{}]}


@admin.register(models.AxisValue)
class AxisValueAdmin(EntryAdmin):
    intro = "The values of each axis, other than its default."
    columns = ("axis", "flags")
    filters = ("axis",)


@admin.register(models.Suite)
class SuiteAdmin(EntryAdmin):
    intro = (
        "What is scheduled. A block selects by name, by tag:NAME, or everything with *. "
        "A selector that is left empty leaves its stage out."
    )
    columns = ("blocks", "description")

    def initial(self, catalog: Catalog) -> Document:
        return {"blocks": [{}]}


@admin.register(models.Rule)
class RuleAdmin(EntryAdmin):
    intro = "Skips the runs that it matches, or sets their runner, timeout or extra flags."
    columns = ("reason", "skip", "runner", "timeout_minutes", "priority")
    filters = ("skip", "runner")
    sections = {
        "Which runs": ("match",),
        "Effect": (
            "skip",
            "runner",
            "timeout_minutes",
            "extra_flags",
            "threshold_percent",
            "priority",
        ),
    }


@admin.register(models.Durations)
class DurationsAdmin(EntryAdmin):
    intro = "How long runs take, so that shards come out even."
    columns = ("description",)
