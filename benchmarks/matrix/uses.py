"""Where the catalog's templates and flags use placeholders, and so which fields commands read."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from catalog.core import entries
from catalog.core.entries import KINDS, Entry
from catalog.core.frozen import Catalog
from catalog.core.placeholders import Placeholder, placeholders_in, split


class Use(NamedTuple):
    owner: Entry
    field: str
    placeholder: Placeholder
    guards: tuple[Placeholder, ...]
    """Optional placeholders beside it. If one of them is unset, this one is left out too."""


def placeholder_uses(catalog: Catalog) -> list[Use]:
    uses = []
    for owner, field, text, program in _templates(catalog):
        if "${" in text:
            own = list(placeholders_in(text))
            guards = tuple(item for item in (*placeholders_in(program), *own) if item.optional)
            uses += [Use(owner, field, placeholder, guards) for placeholder in own]
    return uses


def paths_read(catalog: Catalog) -> set[tuple[str, str]]:
    """The root and the path of each placeholder, such as `("model", "options.size")`."""
    names = {split(use.placeholder.name) for use in catalog.derive(placeholder_uses)}
    return {(root, path or "name") for root, _, path in names}


def _templates(catalog: Catalog) -> Iterator[tuple[Entry, str, str, str]]:
    """Each template with its owner and field and, for an argument, its command's first."""
    for toolchain in catalog.active(entries.Toolchain):
        stages = (toolchain.import_stage, toolchain.compile_stage, toolchain.run_stage)
        for field, stage in zip(("import", "compile", "run"), stages, strict=True):
            for command in stage.commands:
                yield from ((toolchain, field, text, command[0]) for text in command)
            lines = [line for content in stage.files.values() for line in content.splitlines()]
            yield from ((toolchain, field, text, "") for text in (*stage.env.values(), *lines))
    configs: Iterable[entries.Config] = (
        config
        for kind in KINDS
        if issubclass(kind, entries.Config)
        for config in catalog.active(kind)
    )
    yield from ((config, "flags", flag, "") for config in configs for flag in config.flags)
    for rule in catalog.active(entries.Rule):
        yield from ((rule, "extra_flags", flag, "") for flag in rule.extra_flags)
