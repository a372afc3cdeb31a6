"""Filling a toolchain's templates from the entries of a run."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from catalog.core import placeholders
from catalog.core.entries import Axis, AxisValue, Entry, Stage
from catalog.core.frozen import Catalog
from catalog.core.placeholders import EXTRA_FLAGS, KIND_OF_ROOT, Placeholder, Value


class Scope:
    """What placeholders read: entries by root, and values that are given outright."""

    def __init__(
        self,
        catalog: Catalog,
        entries: Mapping[str, Entry | None],
        given: Mapping[str, Value] | None = None,
        axis_values: Iterable[AxisValue] = (),
        extra_flags: Iterable[str] = (),
    ) -> None:
        self.catalog, self.entries, self.given = catalog, entries, given or {}
        self.axis_values, self.extra_flags = axis_values, extra_flags

    def value(self, placeholder: Placeholder) -> Value:
        if (given := self.given.get(placeholder.name)) is not None:
            return given
        if placeholder.name == EXTRA_FLAGS:
            return tuple(self.arguments(self.extra_flags))
        root, axis, path = placeholders.split(placeholder.name)
        entry = self._axis_value(axis) if axis else self.entries.get(root)
        if entry is None:
            return () if path == "flags" else ""
        value = placeholders.reader(KIND_OF_ROOT[root], path)(entry, self.catalog)
        return tuple(self.arguments(value)) if path == "flags" else value

    def values(self, some: Iterable[Placeholder]) -> dict[str, Value]:
        return {placeholder.name: self.value(placeholder) for placeholder in some}

    def stage(self, stage: Stage) -> Stage:
        return Stage(
            commands=tuple(filter(None, map(self._command, stage.commands))),
            env={
                name: text
                for name, template in stage.env.items()
                if (text := self._text(template)) is not None
            },
            files={name: self._file(template) for name, template in stage.files.items()},
        )

    def arguments(self, templates: Iterable[str]) -> list[str]:
        arguments: list[str] = []
        for template in templates:
            if "${" in template:
                arguments += self._argument(template)
            else:
                arguments.append(template)
        return arguments

    def _command(self, templates: tuple[str, ...]) -> tuple[str, ...]:
        """An optional program that is unset takes its arguments with it."""
        if "?}" in templates[0] and self._parts(templates[0]) is None:
            return ()
        return tuple(self.arguments(templates))

    def _argument(self, template: str) -> Iterable[str]:
        """One argument, none for an unset optional, or one for each item of a list."""
        parts = placeholders.parse(template)
        if len(parts) == 1 and isinstance(parts[0], str):
            return (parts[0],)
        if len(parts) == 1 and isinstance(parts[0], Placeholder) and parts[0].gives_flags:
            return self.value(parts[0])
        values = self._parts(template)
        if values is None:
            return ()
        for index, items in enumerate(values):
            if not isinstance(items, str):
                before, after = _joined(values[:index]), _joined(values[index + 1 :])
                return [before + item + after for item in items]
        return (_joined(values),)

    def _text(self, template: str) -> str | None:
        values = self._parts(template)
        return None if values is None else _joined(values)

    def _file(self, template: str) -> str:
        lines = map(self._text, template.splitlines(keepends=True))
        return "".join(filter(None, lines))

    def _parts(self, template: str) -> list[Value] | None:
        """The template's literal parts and values, or None if an optional one is unset."""
        values: list[Value] = []
        for part in placeholders.parse(template):
            if isinstance(part, str):
                values.append(part)
            elif (value := self.value(part)) or not part.optional:
                values.append(value)
            else:
                return None
        return values

    def _axis_value(self, name: str) -> AxisValue:
        axis = self.catalog.find(Axis, name)
        chosen = (value for value in self.axis_values if value.axis == axis.id)
        return next(chosen, None) or AxisValue(id="", name=axis.default, axis=axis.id)


def stage_fields(name: str, stage: Stage) -> dict[str, Any]:
    """A filled stage in a run's record. As in catalog files, a lone command stands unwrapped."""
    commands = stage.commands[0] if len(stage.commands) == 1 else stage.commands
    fields: dict[str, Any] = {name: commands}
    if stage.env:
        fields[f"{name}_env"] = stage.env
    if stage.files:
        fields[f"{name}_files"] = stage.files
    return fields


def commands_in(field: Sequence[Any]) -> Sequence[Sequence[str]]:
    """The commands in a stage's field of a record, whether or not a lone one stood unwrapped."""
    return [field] if field and isinstance(field[0], str) else field


def present(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _joined(values: list[Value]) -> str:
    return "".join([value if isinstance(value, str) else " ".join(value) for value in values])
