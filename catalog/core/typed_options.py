"""Options whose values a toolchain ties to a vocabulary, such as a data layout."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from msgspec.structs import replace

from catalog.core.entries import (
    AxisValue,
    Backend,
    CompileConfig,
    Entry,
    ExecutionConfig,
    ImportConfig,
    Rule,
    Term,
    Toolchain,
)
from catalog.core.frozen import Catalog
from catalog.core.problems import NotFoundError, Path, Problem
from catalog.core.shapes import field_name

Report = Callable[[Entry, Problem], None]

_CONFIGS = (ImportConfig, CompileConfig, ExecutionConfig, AxisValue)


def vocabularies(entry: Entry, catalog: Catalog) -> dict[str, str]:
    """The vocabulary of each typed option, from every toolchain that the entry can meet."""
    owners = {backend.toolchain for backend in _named_backends(entry, catalog)}
    return {
        option: vocabulary
        for toolchain in catalog.active(Toolchain)
        if not owners or toolchain.id in owners
        for option, vocabulary in toolchain.typed_options.items()
    }


def respelled(before: Catalog, after: Catalog, report: Report) -> Iterator[Entry]:
    """The entries with each typed value spelled as its term now is, also after a rename."""

    def spell(entry: Entry, vocabulary: str, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(spell(entry, vocabulary, item) for item in value)
        text, scope = str(value), (vocabulary,)
        untouched = before.table(type(entry)).by_id.get(entry.id) == entry
        earlier = before.candidates(Term, text, scope)
        if earlier and (untouched or not after.candidates(Term, text, scope)):
            text = earlier[0].id
        return after.find(Term, text, scope).name if text else text

    def spell_all(entry: Entry, options: dict[str, Any], path: Path) -> dict[str, Any]:
        typed = vocabularies(entry, after)
        spelled: dict[str, Any] = {}
        for given, value in options.items():
            option = _meant(given, typed, after)
            if option in spelled:
                report(entry, Problem("is given twice", path=(*path, option)))
            try:
                spelled[option] = spell(entry, typed[option], value) if option in typed else value
            except NotFoundError as error:
                spelled[option] = value
                if not (isinstance(entry, Rule) and _in_use(after, option, value)):
                    report(entry, Problem(str(error), path=(*path, given)))
        return spelled

    for kind in (Backend, *_CONFIGS):
        for entry in after.table(kind).by_id.values():
            if entry.options and not entry.retired:
                yield replace(entry, options=spell_all(entry, entry.options, ("options",)))
    for rule in after.active(Rule):
        if rule.match.options:
            options = spell_all(rule, rule.match.options, ("match", "options"))
            yield replace(rule, match=replace(rule.match, options=options))


def contradictions(catalog: Catalog) -> Iterator[tuple[Entry, Problem]]:
    """A typed option that a backend sets is settled for every config that can meet it."""
    settled = [
        (backend, option, value)
        for backend in catalog.active(Backend)
        for option, value in backend.options.items()
        if option in catalog.get(Toolchain, backend.toolchain).typed_options
    ]
    for config in (item for kind in _CONFIGS for item in catalog.active(kind) if item.options):
        named = _named_backends(config, catalog)
        for backend, option, value in settled:
            if config.options.get(option, value) != value and (backend in named or not named):
                message = (
                    f"is {config.options[option]!r}, but {value!r} on the backend "
                    f"{catalog.full_name(backend)}, which this {config.noun} can run on"
                )
                yield config, Problem(message, path=("options", option))
                break


def _named_backends(entry: Entry, catalog: Catalog) -> list[Backend]:
    """An entry that names none can meet them all."""
    if isinstance(entry, Backend):
        return [entry]
    if isinstance(entry, CompileConfig) and entry.backend:
        return [catalog.get(Backend, entry.backend)]
    if isinstance(entry, ExecutionConfig):
        return [catalog.get(Backend, backend) for backend in entry.backends]
    return []


def _meant(given: str, typed: Collection[str], catalog: Catalog) -> str:
    """`Data Type` means the typed option `data_type`, unless a template reads it as given."""
    alike = [option for option in typed if field_name(option) == field_name(given)]
    if not alike or given in alike:
        return given
    read = (
        f".options.{given}" in text
        for toolchain in catalog.active(Toolchain)
        for stage in (toolchain.import_stage, toolchain.compile_stage, toolchain.run_stage)
        for text in stage.templates
    )
    return given if any(read) else alike[0]


def _in_use(catalog: Catalog, option: str, values: tuple[str, ...]) -> bool:
    """A toolchain that leaves an option untyped may use its name for values of its own."""
    configs = (*catalog.active(CompileConfig), *catalog.active(ExecutionConfig))
    used = [config.options[option] for config in configs if option in config.options]
    return all(value in used for value in values)
