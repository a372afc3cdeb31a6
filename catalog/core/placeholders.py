"""The syntax of `${model.entry}`, and what each placeholder reads."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import orjson

from catalog.core import entries, shapes
from catalog.core.entries import Entry, Kind
from catalog.core.frozen import Catalog
from catalog.core.problems import suggest
from catalog.core.references import Ref, RefList

Value = str | tuple[str, ...]
"""What a placeholder stands for. An unset one is empty."""
Reader = Callable[[Any, Catalog], Value]

KIND_OF_ROOT: dict[str, Kind] = {
    "model": entries.Model,
    "import": entries.ImportConfig,
    "toolchain": entries.Toolchain,
    "compile": entries.CompileConfig,
    "backend": entries.Backend,
    "execution": entries.ExecutionConfig,
    "device": entries.Device,
    "input": entries.Input,
    "axes": entries.AxisValue,
}
EXTRA_FLAGS = "extra_flags"

# Each stage sees only what its own ID covers, so that a module has one definition.
IMPORT_ROOTS = ("model", "import", "toolchain")
COMPILE_ROOTS = (*IMPORT_ROOTS, "compile", "backend")
RUN_ROOTS = (*KIND_OF_ROOT, EXTRA_FLAGS)

# `${Model.entry}` is taken as ours too, so that it is refused and not left for the machine.
_PLACEHOLDER = re.compile(r"(\$?)\$\{((?:[a-z]|[A-Z]\w*\.)[^{}]*)\}")
# Only at the very end of a text: elsewhere it may be a shell script's own.
UNCLOSED = re.compile(rf"(?<!\$)\$\{{(?:{'|'.join(RUN_ROOTS)})(?:\.[\w.?]+)?(?=[)\]]?$)")


@dataclass(frozen=True)
class Placeholder:
    name: str
    optional: bool
    """Written with a `?`: an unset value drops the argument or line that holds it."""

    @property
    def root(self) -> str:
        return self.name.partition(".")[0]

    @cached_property
    def gives_flags(self) -> bool:
        """Flags are templates themselves."""
        return self.name == EXTRA_FLAGS or split(self.name)[2] == "flags"


@lru_cache(maxsize=16_384)
def parse(template: str) -> tuple[str | Placeholder, ...]:
    """The template's text and placeholders, in order."""
    first, *rest = _PLACEHOLDER.split(template)
    parts: list[str | Placeholder] = [first]
    for escaped, name, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        placeholder = Placeholder(name.removesuffix("?"), name.endswith("?"))
        parts += [f"${{{name}}}" if escaped else placeholder, text]
    return tuple(part for part in parts if part)


def escape(text: str) -> str:
    """The template that gives just this text."""
    return _PLACEHOLDER.sub(r"$\g<0>", text)


def unescape(template: str) -> str:
    """The text that `escape` was given. A placeholder stays as it is written."""
    return _PLACEHOLDER.sub(r"${\2}", template)


def placeholders_in(template: str) -> list[Placeholder]:
    if "${" not in template:
        return []
    return [part for part in parse(template) if isinstance(part, Placeholder)]


@lru_cache(maxsize=4096)
def split(name: str) -> tuple[str, str, str]:
    """The root, the axis if the root is `axes`, and the path that follows."""
    root, _, path = name.partition(".")
    axis, _, path = path.partition(".") if root == "axes" else ("", "", path)
    return root, axis, path


def fault(placeholder: Placeholder, roots: Collection[str], catalog: Catalog) -> str | None:
    """Why the placeholder cannot be filled from these roots, if it cannot."""
    root, axis, path = split(placeholder.name)
    if root not in roots:
        if root in RUN_ROOTS:
            return f"is not known at this stage, which reads only {', '.join(roots)}."
        return f"is unknown.{suggest(root, roots)}"
    if root == EXTRA_FLAGS:
        return "is unknown: extra_flags has no fields." if path else None
    if root == "axes" and len(catalog.candidates(entries.Axis, axis)) != 1:
        return f"names no axis.{suggest(axis, (a.name for a in catalog.active(entries.Axis)))}"
    try:
        reader(KIND_OF_ROOT[root], path)
    except LookupError as error:
        return f"is unknown.{error}"
    return None


@lru_cache(maxsize=4096)
def reader(kind: Kind, path: str) -> Reader:
    """The function that follows a path such as `kind.options.x` from an entry of the kind."""
    name, _, rest = (path or "name").partition(".")
    fields = {
        name: field
        for name, field in shapes.fields_of(kind).items()
        if not isinstance(field.shape, shapes.RecordOf | shapes.OpList)
    }
    if name not in fields:
        raise LookupError(suggest(name, fields))
    attribute, follow = fields[name].attribute, _follower(fields[name], rest)
    return lambda entry, catalog: follow(getattr(entry, attribute), catalog)


def _follower(field: shapes.Field, rest: str) -> Reader:
    """The function that follows the rest of a path from the field's value."""
    shape = field.shape
    if isinstance(shape, Ref):
        kind, onward = shape.kind, reader(shape.kind, rest)
        return lambda value, catalog: onward(catalog.get(kind, value), catalog) if value else ""
    if isinstance(shape, shapes.MapOf):
        return lambda value, _: _as_value(_dig(value, rest))
    if rest:
        raise LookupError(f" {field.name!r} has no fields.")
    if isinstance(shape, RefList):
        listed: type[Entry] = shape.item.kind
        return lambda value, catalog: tuple(catalog.get(listed, item).name for item in value)
    return lambda value, _: _as_value(value)


def _dig(value: Any, path: str) -> Any:
    """What nested maps hold at a dotted path. A key with dots of its own comes first."""
    if not path:
        return value or None
    if not isinstance(value, dict):
        return None
    first, _, rest = path.partition(".")
    return value[path] if path in value else _dig(value.get(first), rest)


def _as_value(value: Any) -> Value:
    if isinstance(value, list | tuple):
        return tuple(map(_as_text, value))
    return _as_text(value)


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()
