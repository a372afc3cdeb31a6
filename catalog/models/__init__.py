"""The tables: one for each kind in `catalog.core.entries`, with a column for each field."""

from typing import Any

from django.apps import apps

from catalog.core.entries import Kind
from catalog.core.shapes import Field
from catalog.models.base import Entry, KeyedEntry, Name
from catalog.models.configs import (
    Axis,
    AxisValue,
    CompileConfig,
    ExecutionConfig,
    ImportConfig,
    Input,
)
from catalog.models.history import Change, Origin, Revision
from catalog.models.subjects import Device, Model
from catalog.models.suites import Durations, Rule, Suite
from catalog.models.toolchains import Backend, OpCapability, Term, Toolchain

__all__ = [
    "TABLE_OF_KIND",
    "Axis",
    "AxisValue",
    "Backend",
    "Change",
    "CompileConfig",
    "Device",
    "Durations",
    "Entry",
    "ExecutionConfig",
    "ImportConfig",
    "Input",
    "KeyedEntry",
    "Model",
    "Name",
    "OpCapability",
    "Origin",
    "Revision",
    "Rule",
    "Suite",
    "Term",
    "Toolchain",
    "column_of",
]

TABLE_OF_KIND: dict[Kind, type[Entry]] = {
    table.entry_kind: table
    for table in apps.all_models["catalog"].values()
    if issubclass(table, Entry)
}


def column_of(kind: Kind, field: Field) -> Any:
    """The column that stores a field, which has its label and its help text."""
    return TABLE_OF_KIND[kind]._meta.get_field(field.attribute)
