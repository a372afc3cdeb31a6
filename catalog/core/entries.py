"""Every kind of entry, frozen.

A field's annotation gives its type in memory and its shape in documents (catalog files, the API
and forms). In memory, a reference to another entry is that entry's `id`; in a document, its name.
"""

from typing import Annotated, Any, ClassVar

from msgspec import Struct

from catalog.core import references as refs
from catalog.core import shapes
from catalog.core.shapes import REQUIRED, Named

Text = Annotated[str, shapes.Text()]
Words = Annotated[tuple[str, ...], shapes.ListOf(shapes.Text(), unique=True)]
Flag = Annotated[bool, shapes.Boolean()]
Flags = Annotated[tuple[str, ...], shapes.ListOf(shapes.Verbatim())]
Checksum = Annotated[str, shapes.Checksum()]
Runner = Annotated[str | tuple[str, ...], shapes.Runner()]
Minutes = Annotated[int | None, shapes.Integer(minimum=1)]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A frozen value with named fields."""


class Entry(Record, frozen=True, kw_only=True):
    """What all kinds share. The class itself stands for the kind."""

    section: ClassVar[str]
    """The kind's name in catalog files."""
    noun: ClassVar[str]
    scope_fields: ClassVar[tuple[str, ...]] = ()
    """Names are unique among the live entries that agree on these fields."""
    fixed_fields: ClassVar[tuple[str, ...]] = ()
    """What never changes once saved."""

    id: str
    name: Annotated[str, shapes.Name(), REQUIRED] = ""
    aliases: Annotated[tuple[str, ...], shapes.ListOf(shapes.Name(), unique=True)] = ()
    description: Annotated[str, shapes.Prose()] = ""
    tags: Words = ()
    options: Annotated[dict[str, Any], shapes.Options()] = {}
    retired: Flag = False
    origin: str = ""
    """The file that manages the entry, if one does."""

    @property
    def scope(self) -> tuple[str, ...]:
        return tuple(getattr(self, field) for field in self.scope_fields)

    @property
    def active(self) -> bool:
        """Whether selectors see the entry."""
        return not self.retired


class KeyedEntry(Entry, frozen=True, kw_only=True):
    """An entry whose key is hashed into the IDs of its runs."""

    fixed_fields: ClassVar[tuple[str, ...]] = ("key",)

    key: Annotated[str, shapes.Key()] = ""
    reserved: Flag = False
    replaces: Annotated[str, shapes.Key()] = ""
    """The key of the entry whose place this one took."""

    @property
    def active(self) -> bool:
        return not (self.retired or self.reserved)


class Term(Entry, frozen=True, kw_only=True):
    section = "terms"
    noun = "term"
    scope_fields = fixed_fields = ("vocabulary",)

    vocabulary: Annotated[str, shapes.Vocabulary(), REQUIRED] = ""
    printed_as: Text = ""


def _term(vocabulary: str) -> refs.Ref:
    return refs.Ref(Term, (vocabulary,))


Format = Annotated[str | None, _term("format")]
Architectures = Annotated[tuple[str, ...], refs.RefList(_term("architecture"))]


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
    formats: Annotated[tuple[str, ...], refs.RefList(_term("format"))] = ()
    device_kinds: Annotated[tuple[str, ...], refs.RefList(_term("device_kind"))] = ()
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


class OpUse(Record, frozen=True, kw_only=True):
    """A model's nodes of one op that agree in data type and in having dynamic shapes."""

    op: Annotated[str, shapes.Text(), REQUIRED] = ""
    count: Annotated[int, shapes.Integer(minimum=1)] = 1
    data_type: Text = ""
    dynamic: Flag = False


class Model(KeyedEntry, frozen=True, kw_only=True):
    section = "models"
    noun = "model"

    format: Annotated[Format, REQUIRED] = None
    source: Text = ""
    checksum: Checksum = ""
    fetch: Flag = True
    entry: Text = ""
    inputs: Annotated[tuple[str, ...], shapes.ListOf(shapes.Text())] = ()
    loader: Annotated[dict[str, str], shapes.MapOf(shapes.Text(), shapes.Text())] = {}
    op_dialect: Text = ""
    ops: Annotated[tuple[OpUse, ...], shapes.OpList(OpUse)] = ()


class Config(KeyedEntry, frozen=True, kw_only=True):
    """An entry that gives flags to a stage."""

    flags: Flags = ()


class ImportConfig(Config, frozen=True, kw_only=True):
    section = "import_configs"
    noun = "import config"

    format: Annotated[Format, REQUIRED] = None


class CompileConfig(Config, frozen=True, kw_only=True):
    section = "compile_configs"
    noun = "compile config"

    backend: Annotated[str | None, refs.Ref(Backend), REQUIRED] = None
    architectures: Architectures = ()


class ExecutionConfig(Config, frozen=True, kw_only=True):
    section = "execution_configs"
    noun = "execution config"

    backends: Backends = ()


class Input(Config, frozen=True, kw_only=True):
    section = "inputs"
    noun = "input"

    source: Text = ""
    checksum: Checksum = ""


class Device(KeyedEntry, frozen=True, kw_only=True):
    section = "devices"
    noun = "device"

    kind: Annotated[str | None, _term("device_kind"), REQUIRED] = None
    architecture: Annotated[str | None, _term("architecture")] = None
    os: Text = ""
    hardware: Text = ""
    machine: Text = ""
    pinned_cores: Annotated[
        tuple[int, ...], shapes.ListOf(shapes.Integer(minimum=0), unique=True)
    ] = ()
    backends: Backends = ()
    runner: Runner = ""
    timeout_minutes: Minutes = None


class Axis(Entry, frozen=True, kw_only=True):
    section = "axes"
    noun = "axis"
    fixed_fields = ("position",)

    position: Annotated[int, shapes.Integer(minimum=4, maximum=99), REQUIRED] = 0
    default: Annotated[str, shapes.Name(), REQUIRED] = ""
    """The name of the transparent value, which has no entry of its own."""


class AxisValue(Config, frozen=True, kw_only=True):
    section = "axis_values"
    noun = "axis value"
    scope_fields = ("axis",)
    fixed_fields = ("key", "axis")

    axis: Annotated[str, refs.Ref(Axis), REQUIRED] = ""


# A selector holds IDs, `tag:NAME` and `*`. An axis's default stands in it as the transparent key.
Selector = tuple[str, ...]


class Selectors(Record, frozen=True, kw_only=True):
    """The dimensions of a run, as blocks and rules select them."""

    models: Annotated[Selector, refs.Selector(Model)] = ()
    import_configs: Annotated[Selector, refs.Selector(ImportConfig)] = ()
    compile_configs: Annotated[Selector, refs.Selector(CompileConfig)] = ()
    execution_configs: Annotated[Selector, refs.Selector(ExecutionConfig)] = ()
    devices: Annotated[Selector, refs.Selector(Device)] = ()
    inputs: Annotated[Selector, refs.Selector(Input)] = ()
    axes: Annotated[dict[str, Selector], refs.AxisSelectors(Axis, AxisValue)] = {}


class Block(Selectors, frozen=True, kw_only=True):
    """The product of its selectors. An empty one leaves that stage out of the runs."""

    models: Annotated[Selector, refs.Selector(Model), REQUIRED] = ()
    import_configs: Annotated[Selector, refs.RefList(refs.Ref(ImportConfig))] = ()
    devices: Annotated[Selector, refs.Selector(Device), REQUIRED] = ()


class Suite(Entry, frozen=True, kw_only=True):
    section = "suites"
    noun = "suite"

    blocks: Annotated[tuple[Block, ...], shapes.ListOf(shapes.RecordOf(Block))] = ()


class Match(Selectors, frozen=True, kw_only=True):
    """The runs that meet every condition given. An empty one matches anything."""

    toolchains: Annotated[Selector, refs.Selector(Toolchain)] = ()
    backends: Annotated[Selector, refs.Selector(Backend)] = ()
    architectures: Architectures = ()
    options: Annotated[
        dict[str, tuple[str, ...]], shapes.MapOf(shapes.Text(), shapes.ListOf(shapes.Text()))
    ] = {}


class Rule(Entry, frozen=True, kw_only=True):
    section = "rules"
    noun = "rule"

    match: Annotated[Match, shapes.RecordOf(Match)] = Match()
    reason: Annotated[str, shapes.Prose(), REQUIRED] = ""
    link: Annotated[str, shapes.Link()] = ""
    priority: Annotated[int, shapes.Integer()] = 0
    skip: Flag = False
    runner: Runner = ""
    timeout_minutes: Minutes = None
    extra_flags: Flags = ()
    threshold_percent: Annotated[float | None, shapes.Positive()] = None
    """The smallest change of a metric that counts as a regression or an improvement."""


def _weights(kind: type[Entry]) -> shapes.MapOf:
    return shapes.MapOf(refs.Ref(kind), shapes.Positive())


class Durations(Entry, frozen=True, kw_only=True):
    """How long runs take, for balancing shards: the model's seconds times the other factors."""

    section = "durations"
    noun = "duration table"

    models: Annotated[dict[str, float], _weights(Model)] = {}
    compile_configs: Annotated[dict[str, float], _weights(CompileConfig)] = {}
    execution_configs: Annotated[dict[str, float], _weights(ExecutionConfig)] = {}
    devices: Annotated[dict[str, float], _weights(Device)] = {}


Kind = type[Entry]

# Each kind refers only to those before it, so edits are applied and stored in this order.
KINDS: tuple[Kind, ...] = (
    Term,
    Toolchain,
    Backend,
    OpCapability,
    Model,
    ImportConfig,
    CompileConfig,
    ExecutionConfig,
    Input,
    Device,
    Axis,
    AxisValue,
    Suite,
    Rule,
    Durations,
)
KIND_OF_SECTION = {kind.section: kind for kind in KINDS}
