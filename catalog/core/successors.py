"""An entry that `replaces` another retires it, and takes its place in suites and rules."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from catalog.core.entries import Durations, Entry, KeyedEntry, Kind, Rule, Selectors, Suite
from catalog.core.frozen import Catalog
from catalog.core.keys import id_of_key

S = TypeVar("S", bound=Selectors)


def successors(catalog: Catalog, kind: Kind) -> dict[str, str]:
    """For the ID of each replaced entry, the ID of the live entry at the end of its line."""
    table = catalog.table(kind).by_id
    found: dict[str, str] = {}
    for heir in table.values():
        entry: Entry | None = None if heir.retired else heir
        while isinstance(entry, KeyedEntry) and entry.replaces:
            replaced = id_of_key(entry.replaces)
            if replaced in found or replaced == heir.id:
                break
            found[replaced] = heir.id
            entry = table.get(replaced)
    return {old: new for old, new in found.items() if old in table}


def with_successors(catalog: Catalog, heirs: dict[str, str]) -> Iterator[Entry]:
    """The entries that name others, with each heir in the place of what it replaced."""
    for suite in catalog.all(Suite):
        yield replace(suite, blocks=tuple(_swapped(block, heirs) for block in suite.blocks))
    for rule in catalog.all(Rule):
        yield replace(rule, match=_swapped(rule.match, heirs))
    for table in catalog.all(Durations):
        weights = {}
        for field in ("models", "compile_configs", "execution_configs", "devices"):
            own: dict[str, float] = getattr(table, field)
            weights[field] = {heirs[old]: own[old] for old in own if old in heirs} | own
        yield replace(table, **weights)


def _swapped(selectors: S, heirs: dict[str, str]) -> S:
    def swap(selector: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(heirs.get(choice, choice) for choice in selector))

    dimensions = [name for name in Selectors.__struct_fields__ if name != "axes"]
    return replace(
        selectors,
        axes={axis: swap(selector) for axis, selector in selectors.axes.items()},
        **{name: swap(getattr(selectors, name)) for name in dimensions},
    )
