"""What is scheduled, and how."""

from typing import Annotated

from catalog.core import references as refs
from catalog.core import shapes
from catalog.core.entries.base import Entry, Flag, Flags, Minutes, Record, Runner
from catalog.core.entries.configs import (
    Axis,
    AxisValue,
    CompileConfig,
    ExecutionConfig,
    ImportConfig,
    Input,
)
from catalog.core.entries.subjects import Device, Model
from catalog.core.entries.toolchains import Architectures, Backend, Toolchain
from catalog.core.shapes import REQUIRED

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
        dict[str, tuple[str, ...]], shapes.MapOf(shapes.Text(), shapes.ListOf(shapes.Value()))
    ] = {}


class Rule(Entry, frozen=True, kw_only=True):
    section = "rules"
    noun = "rule"

    match: Annotated[Match, shapes.ConditionsOf(Match)] = Match()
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
