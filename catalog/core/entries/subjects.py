"""What is measured, and on what."""

from typing import Annotated

from catalog.core import shapes
from catalog.core.entries.base import Checksum, Flag, KeyedEntry, Minutes, Record, Runner, Text
from catalog.core.entries.toolchains import Backends, Format, term_of
from catalog.core.shapes import REQUIRED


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
    loader: Annotated[dict[str, str], shapes.MapOf(shapes.Text(), shapes.Value())] = {}
    op_dialect: Text = ""
    ops: Annotated[tuple[OpUse, ...], shapes.OpList(OpUse)] = ()


class Device(KeyedEntry, frozen=True, kw_only=True):
    section = "devices"
    noun = "device"

    kind: Annotated[str | None, term_of("device_kind"), REQUIRED] = None
    architecture: Annotated[str | None, term_of("architecture")] = None
    os: Text = ""
    hardware: Text = ""
    machine: Text = ""
    pinned_cores: Annotated[
        tuple[int, ...], shapes.ListOf(shapes.Integer(minimum=0), unique=True)
    ] = ()
    backends: Backends = ()
    runner: Runner = ""
    timeout_minutes: Minutes = None
