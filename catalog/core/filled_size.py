"""A ceiling on what a toolchain's templates fill to, found without filling them.

Templates read flags, which are templates too, so a few lines can multiply to gigabytes.
"""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec

from catalog.core import placeholders, shapes
from catalog.core.entries import AxisValue, Kind, Rule, Toolchain
from catalog.core.frozen import Catalog
from catalog.core.placeholders import EXTRA_FLAGS, KIND_OF_ROOT, Placeholder
from catalog.core.references import Ref

MAX_FILLED_SIZE = 1_000_000
"""Characters in the commands, variables and files of one run."""


class _Size(NamedTuple):
    characters: int
    items: int


class FilledSize:
    """Takes each placeholder at its largest over all entries. The templates must be valid."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._sizes: dict[str, _Size] = {}
        self._maps: dict[tuple[Kind, str], dict[str, list[Any]]] = {}

    def of(self, toolchain: Toolchain) -> int:
        stages = (toolchain.import_stage, toolchain.compile_stage, toolchain.run_stage)
        return self._of_list(text for stage in stages for text in stage.templates).characters

    def _of_list(self, templates: Iterable[str]) -> _Size:
        characters = items = 0
        for template in templates:
            parts = placeholders.placeholders_in(template)
            values = [self._of_placeholder(part) for part in parts] or [_Size(0, 1)]
            once = len(template) + 1 - sum(len(part.name) + 3 for part in parts)
            once += sum(value.characters for value in values)
            # What stands around a list is repeated for each of its items.
            characters += max(once + (n - 1) * (once - size) for size, n in values)
            items += max(value.items for value in values)
        return _Size(characters, max(items, 1))

    def _of_placeholder(self, placeholder: Placeholder) -> _Size:
        if (name := placeholder.name) not in self._sizes:
            root, _, path = placeholders.split(name)
            if root == EXTRA_FLAGS:
                lists = [rule.extra_flags for rule in self.catalog.active(Rule)]
                lists += [value.flags for value in self.catalog.active(AxisValue)]
                self._sizes[name] = self._of_list(flag for flags in lists for flag in flags)
            elif placeholder.gives_flags:
                lists = list(set(self._column(KIND_OF_ROOT[root], "flags")))
                self._sizes[name] = _largest(list(map(self._of_list, lists)))
            else:
                self._sizes[name] = self._of_path(KIND_OF_ROOT[root], path)
        return self._sizes[name]

    def _of_path(self, kind: Kind, path: str) -> _Size:
        name, _, rest = (path or "name").partition(".")
        field = shapes.fields_of(kind)[name]
        if isinstance(field.shape, Ref):
            return self._of_path(field.shape.kind, rest)
        if rest:
            by_key = self._by_key(kind, field.attribute)
            values = [*by_key.get(rest, ()), *by_key.get(rest.partition(".")[0], ())]
        else:
            values = list(self._column(kind, field.attribute))
        texts = set(map(msgspec.json.encode, values))
        return _largest([_Size(len(t), 1 if t[:1] == b'"' else t.count(b",") + 1) for t in texts])

    def _by_key(self, kind: Kind, attribute: str) -> dict[str, list[Any]]:
        if (kind, attribute) not in self._maps:
            by_key = self._maps[kind, attribute] = defaultdict(list)
            for mapping in filter(None, self._column(kind, attribute)):
                for key, value in mapping.items():
                    by_key[key].append(value)
        return self._maps[kind, attribute]

    def _column(self, kind: Kind, attribute: str) -> Iterable[Any]:
        return map(attrgetter(attribute), self.catalog.active(kind))


def _largest(sizes: list[_Size]) -> _Size:
    return _Size(*map(max, zip(_Size(0, 1), *sizes, strict=True)))
