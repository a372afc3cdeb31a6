"""Toolchains, their backends and op tables, and the terms that describe them."""

from typing import Annotated

from catalog.core import references as refs
from catalog.core import shapes
from catalog.core.entries.base import Entry, Flag, Flags, Record, Runner, Text, Words
from catalog.core.shapes import REQUIRED, Named


class Term(Entry, frozen=True, kw_only=True):
    section = "terms"
    noun = "term"
    scope_fields = fixed_fields = ("vocabulary",)

    vocabulary: Annotated[str, shapes.Vocabulary(), REQUIRED] = ""
    printed_as: Text = ""


def term_of(vocabulary: str) -> refs.Ref:
    return refs.Ref(Term, (vocabulary,))


Format = Annotated[str | None, term_of("format")]
Architectures = Annotated[tuple[str, ...], refs.RefList(term_of("architecture"))]


class Stage(Record, frozen=True, kw_only=True):
    """The commands of one stage, with their environment and the files to write for them."""

    commands: Annotated[tuple[tuple[str, ...], ...], shapes.Commands()] = ()
    env: Annotated[dict[str, str], shapes.MapOf(shapes.Variable(), shapes.Verbatim())] = {}
    files: Annotated[dict[str, str], shapes.MapOf(shapes.FileName(), shapes.Verbatim())] = {}

    @property
    def templates(self) -> list[str]:
        arguments = [argument for command in self.commands for argument in command]
        return [*arguments, *self.env.values(), *self.files.values()]


class MetricPaths(Record, frozen=True, kw_only=True):
    """Where one metric stands in a tool's own JSON. A path is keys and indexes joined by dots."""

    path: Annotated[Text, REQUIRED] = ""
    unit: Annotated[Text, REQUIRED] = ""
    higher_is_better: Annotated[bool | None, shapes.Boolean()] = None
    spread: Text = ""
    count: Text = ""


class Report(Record, frozen=True, kw_only=True):
    """Where the run stage leaves its measurements, and in which format."""

    format: Annotated[str, shapes.Choice("benchgrid", "google-benchmark", "json"), REQUIRED] = ""
    path: Annotated[str, shapes.FileName(), REQUIRED] = ""
    metrics: Annotated[
        dict[str, MetricPaths], shapes.MapOf(shapes.Name(), shapes.RecordOf(MetricPaths))
    ] = {}
    """For the format `json`, by the metric's name."""


class Toolchain(Entry, frozen=True, kw_only=True):
    section = "toolchains"
    noun = "toolchain"

    version: Text = ""
    version_command: Flags = ()
    typed_options: Annotated[dict[str, str], shapes.MapOf(shapes.Text(), shapes.Vocabulary())] = {}
    """The vocabulary that each option's value must come from."""
    import_stage: Annotated[Stage, shapes.StageOf(Stage), Named("import")] = Stage()
    compile_stage: Annotated[Stage, shapes.StageOf(Stage), Named("compile")] = Stage()
    run_stage: Annotated[Stage, shapes.StageOf(Stage), Named("run")] = Stage()
    report: Annotated[Report | None, shapes.RecordOf(Report)] = None
    compile_runner: Runner = ""


class Backend(Entry, frozen=True, kw_only=True):
    section = "backends"
    noun = "backend"
    scope_fields = fixed_fields = ("toolchain",)

    toolchain: Annotated[str, refs.Ref(Toolchain), REQUIRED] = ""
    printed_as: Text = ""
    formats: Annotated[tuple[str, ...], refs.RefList(term_of("format"))] = ()
    device_kinds: Annotated[tuple[str, ...], refs.RefList(term_of("device_kind"))] = ()
    preference: Annotated[int, shapes.Integer()] = 0
    """Among the backends that fit, the lowest number is chosen first."""
    fallback: Flag = False
    op_version: Text = ""
    op_dialect: Text = ""
    probe_command: Flags = ()


Backends = Annotated[tuple[str, ...], refs.RefList(refs.Ref(Backend))]


class OpCapability(Entry, frozen=True, kw_only=True):
    section = "op_capabilities"
    noun = "op capability"
    scope_fields = ("backend", "version")

    name: Annotated[str, shapes.Name(), REQUIRED, Named("op")] = ""
    backend: Annotated[str, refs.Ref(Backend), REQUIRED] = ""
    version: Annotated[str, shapes.Name(), REQUIRED] = ""
    category: Text = ""
    texture: Flag = True
    buffer: Flag = False
    dynamic_shape: Flag = False
    data_types: Words = ()
