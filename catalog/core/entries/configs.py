"""The entries that give a stage its flags, and the axes that add more of them."""

from typing import Annotated

from catalog.core import references as refs
from catalog.core import shapes
from catalog.core.entries.base import Checksum, Entry, Flags, KeyedEntry, Text
from catalog.core.entries.toolchains import Architectures, Backend, Backends, Format
from catalog.core.shapes import REQUIRED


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
