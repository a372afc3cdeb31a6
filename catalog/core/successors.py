"""An entry that `replaces` another retires it, and takes its place in suites and rules."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from catalog.core.checks import describe
from catalog.core.entries import KINDS, Durations, Entry, KeyedEntry, Rule, Selectors, Suite
from catalog.core.frozen import Catalog
from catalog.core.keys import fold, id_of_key

S = TypeVar("S", bound=Selectors)


class Succession(NamedTuple):
    heirs: dict[str, str]
    """For the ID of each replaced entry, the ID of the live entry at the end of its line."""
    in_circles: list[KeyedEntry]
    """Live entries that replace themselves or each other, so that their line has no end."""


def succession(catalog: Catalog, kind: type[KeyedEntry]) -> Succession:
    """Of two entries that replace the same one, the first by name is its heir."""
    table = catalog.table(kind).by_id
    claimants = sorted(
        (entry for entry in table.values() if entry.replaces and not entry.retired),
        key=lambda entry: (fold(entry.name), entry.id),
    )
    # A claimant may be replaced itself: an import revives every entry that its file lists.
    replaced = _predecessors(table, claimants)
    heirs = _predecessors(table, [entry for entry in claimants if entry.id not in replaced])
    in_circles = [
        entry
        for entry in claimants
        if entry.replaces == entry.key or (entry.id in replaced and entry.id not in heirs)
    ]
    return Succession(heirs, in_circles)


def _predecessors(table: Mapping[str, KeyedEntry], heirs: list[KeyedEntry]) -> dict[str, str]:
    """The ID of each entry that one of these replaces, directly or not, with the ID of that one."""
    found: dict[str, str] = {}
    for heir in heirs:
        entry = heir
        while entry.replaces:
            earlier = table.get(id_of_key(entry.replaces))
            if earlier is None or earlier is heir or earlier.id in found:
                break
            found[earlier.id] = heir.id
            entry = earlier
    return found


def replacing_nothing(before: Catalog, after: Catalog, kind: type[KeyedEntry]) -> list[KeyedEntry]:
    """Live entries that have just been said to replace a key that none of their kind has."""
    old, new = before.table(kind).by_id, after.table(kind).by_id
    return [
        entry
        for entry in new.values()
        if entry.replaces and not entry.retired and id_of_key(entry.replaces) not in new
        if entry.id not in old or old[entry.id].replaces != entry.replaces
    ]


def successor_notes(before: Catalog, after: Catalog) -> Iterator[str]:
    """What a file says of successors to no effect. It may be meant, so it is no error."""
    for kind in (kind for kind in KINDS if issubclass(kind, KeyedEntry)):
        for entry in replacing_nothing(before, after, kind):
            claim = f"The {kind.noun} {entry.name!r} replaces {entry.replaces}"
            yield f"{claim}, which is no {kind.noun}'s key here, so it retires nothing."
        for entry_id, heir in succession(after, kind).heirs.items():
            old, new = before.table(kind).by_id.get(entry_id), after.get(kind, entry_id)
            if old and old.retired and replace(old, origin=new.origin) != new:
                fact = f"The {describe(new)} was replaced by the {describe(after.get(kind, heir))}"
                yield f"{fact}, so the change to it reaches no run."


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
