"""Counting runs by the rows and groups that modules share, without visiting a run."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

from benchmarks.matrix import Batch, Matrix, Selection, matrix_of
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.modules import Module
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.rows import shared_rows, skipped_from
from benchmarks.matrix.selection import KIND_OF_FILTER
from catalog.core.entries import Axis, AxisValue, Device, Entry, Model, Rule, Term
from catalog.core.frozen import Catalog

EXAMPLES = 3

Keep = Callable[[int, Placement], object]
"""Whether a run counts, given its module's mask and its placement."""


@dataclass
class Census:
    runs: int = 0
    suites: Counter[str] = field(default_factory=Counter)
    """By name. A run counts in each of its suites."""
    examples: list[Batch] = field(default_factory=list)
    """The first runs, one to a batch."""


def skipped_masks(matrix: Matrix) -> Counter[int]:
    """How many of the selection's skipped runs have each set of blocks and rules."""
    modules: Counter[tuple[int, Group]] = Counter()
    for sources, row in shared_rows(skipped_from(matrix)):
        for build, group in row:
            modules[sources[0].mask & build.mask, group] += len(sources)
    masks: Counter[int] = Counter()
    for (module_mask, group), count in modules.items():
        for placement in group.placements:
            masks[module_mask & placement.mask] += count
    return masks


def census(matrix: Matrix, keep: Keep | None = None) -> Census:
    """Counts the modules that have each group, and only then looks into the groups."""
    found = Census()
    modules: Counter[Group] = Counter()
    kept: Memo[tuple[int, Group], Group] = Memo(lambda key: _kept(keep, *key) if keep else key[1])
    for sources, row in shared_rows(matrix):
        for build, group in row:
            part = kept[sources[0].mask & build.mask, group] if keep else group
            modules[part] += len(sources)
            if (room := EXAMPLES - len(found.examples)) and part.placements:
                runs = (Batch(Module(s, build), part) for s in sources)
                singles = (run.pick([i]) for run in runs for i in range(len(part)))
                found.examples += islice(singles, room)
    by_suites: Counter[tuple[str, ...]] = Counter()
    for group, count in modules.items():
        for suites, placements in Counter(group.suites).items():
            by_suites[suites] += count * placements
    for suites, count in by_suites.items():
        found.runs += count
        found.suites.update(dict.fromkeys(suites, count))
    return found


def whole_census(catalog: Catalog) -> Census:
    return catalog.derive(_whole_census)


def usage(catalog: Catalog, entry: Entry) -> Census | None:
    """The runs that have the entry or, for a rule, that it applies to. None if no run can."""
    return catalog.derive(_usages)[type(entry), entry.id]


def _usage(catalog: Catalog, entry: Entry) -> Census | None:
    matrix = matrix_of(catalog)
    if type(entry) in KIND_OF_FILTER.values():
        return census(matrix.select(Selection.of(entry)))
    if isinstance(entry, Rule):
        bit = matrix.index.matching.rule_bit(entry)
        runs = skipped_from(matrix) if entry.skip else matrix
        return census(runs, lambda mask, placement: mask & placement.mask & bit)
    if isinstance(entry, Axis | AxisValue):
        return census(matrix, lambda _, placement: any(entry in pair for pair in placement.axes))
    if isinstance(entry, Term):
        models = [model for model in catalog.active(Model) if model.format == entry.id]
        devices = [d for d in catalog.active(Device) if entry.id in (d.kind, d.architecture)]
        return census(matrix.select(Selection.of(*models, *devices))) if models or devices else None
    return None


def _kept(keep: Keep, module_mask: int, group: Group) -> Group:
    return group.pick(i for i, item in enumerate(group.placements) if keep(module_mask, item))


def _usages(catalog: Catalog) -> Memo[tuple[type[Entry], str], Census | None]:
    return Memo(lambda key: _usage(catalog, catalog.get(*key)), room=1000)


def _whole_census(catalog: Catalog) -> Census:
    return census(matrix_of(catalog))
