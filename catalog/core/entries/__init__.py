"""Every kind of entry, frozen. The modules match those of the tables in `catalog.models`.

A field's annotation gives its type in memory and its shape in documents (catalog files, the API
and forms). In memory, a reference to another entry is that entry's `id`; in a document, its name.
"""

from catalog.core.entries.base import Entry, KeyedEntry, Kind, Record
from catalog.core.entries.configs import (
    Axis,
    AxisValue,
    CompileConfig,
    Config,
    ExecutionConfig,
    ImportConfig,
    Input,
)
from catalog.core.entries.subjects import Device, Model, OpUse
from catalog.core.entries.suites import Block, Durations, Match, Rule, Selector, Selectors, Suite
from catalog.core.entries.toolchains import (
    Backend,
    MetricPaths,
    OpCapability,
    Report,
    Stage,
    Term,
    Toolchain,
)

__all__ = [
    "KINDS",
    "KIND_OF_SECTION",
    "Axis",
    "AxisValue",
    "Backend",
    "Block",
    "CompileConfig",
    "Config",
    "Device",
    "Durations",
    "Entry",
    "ExecutionConfig",
    "ImportConfig",
    "Input",
    "KeyedEntry",
    "Kind",
    "Match",
    "MetricPaths",
    "Model",
    "OpCapability",
    "OpUse",
    "Record",
    "Report",
    "Rule",
    "Selector",
    "Selectors",
    "Stage",
    "Suite",
    "Term",
    "Toolchain",
]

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
