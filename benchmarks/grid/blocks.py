"""How many runs each block of a suite gives, and where the rest of its product goes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import prod

from benchmarks.grid.census import skipped_masks
from benchmarks.matrix import Selection, compatibility, matrix_of
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.compatibility import Reason
from benchmarks.matrix.index import Index, Profile
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.rows import shared_rows
from catalog.core.entries import Rule, Suite
from catalog.core.frozen import Catalog

_CAUSES = {
    "format": "The backend does not read the model's format",
    "ops": "The backend lacks ops that the model needs",
    "device_kind": "The backend does not run on the device's kind",
    "device_backends": "The device does not have the backend",
    "architecture": "The compile config is for another architecture",
    "execution_backends": "The execution config is for other backends",
}


@dataclass
class Yield:
    """A combination that is left out counts once, under the first reason that is found."""

    factors: dict[str, int]
    """How many entries each selector takes, by their noun."""
    runs: int = 0
    incompatible: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)
    """One case of each cause in `incompatible`."""
    skipped: list[tuple[Rule, int]] = field(default_factory=list)

    @property
    def combinations(self) -> int:
        return prod(self.factors.values())

    def drop(self, reason: Reason, count: int, subject: str = "") -> None:
        if count:
            self.incompatible[cause := _CAUSES[reason.code]] += count
            self.examples.setdefault(cause, subject + reason.message)


def block_yields(catalog: Catalog, suite: Suite) -> list[Yield]:
    """One for each block. A retired suite has none."""
    return catalog.derive(_yields_by_suite)[suite.id]


def _yields_by_suite(catalog: Catalog) -> Memo[str, list[Yield]]:
    return Memo(lambda suite_id: list(_yields(catalog, catalog.get(Suite, suite_id))))


def _yields(catalog: Catalog, suite: Suite) -> Iterator[Yield]:
    matrix = matrix_of(catalog).select(Selection.of(suite))
    index, matching = matrix.index, matrix.index.matching
    alike = {index.profiles[sources[0]]: sources for sources, _ in shared_rows(matrix)}
    skipped = skipped_masks(matrix)
    for bit, _, _ in matching.blocks_in(matching.suite_bits.get(suite.id, 0)):
        found = _compatible(index, bit, alike)
        by_rule: Counter[int] = Counter()
        for mask, count in skipped.items():
            if mask & bit:
                skips = mask & matching.skip_bits
                by_rule[skips & -skips] += count  # The lowest bit: the first rule to skip them.
        found.runs -= by_rule.total()
        found.skipped = [(next(matching.rules_in(rule)), n) for rule, n in by_rule.most_common()]
        yield found


def _compatible(index: Index, bit: int, alike: dict[Profile, list[Source]]) -> Yield:
    """One block's product, less what is incompatible. Skip rules are left to the caller."""
    catalog = index.catalog
    sources: dict[object, list[Source]] = {}
    for profile, members in alike.items():
        if profile.mask & bit:
            sources.setdefault((profile.format, profile.lacking_ops), []).extend(members)
    builds = [build for build in index.builds if build.mask & bit]
    executions = [item for item, mask in index.executions if mask & bit]
    devices = [item for item, mask in index.devices if mask & bit]
    rest: dict[str, Sequence[tuple[object, int]]] = {"input": index.inputs}
    rest |= {f"{axis.name} value": values for axis, values in index.axes}
    others = {noun: sum(1 for _, mask in items if mask & bit) for noun, items in rest.items()}
    found = Yield(
        {
            "model": sum(map(len, sources.values())),
            "compile config": len({build.config and build.config.id for build in builds}),
            "execution config": len(executions),
            "device": len(devices),
            **others,
        }
    )
    each = prod(others.values())  # Inputs and axis values fit with anything.
    misfits: dict[object, list[tuple[Reason, int]]] = {}
    for build in builds:
        backend, config = build.backend, build.config
        # Without a compile config, each execution config comes with a build of its own.
        fitting = [item for item, mask in index.fits[build].executions if mask & bit]
        tried = executions if config else fitting
        # Models, then devices, then execution configs: each step drops from what the last left.
        modules = 0
        for members in sources.values():
            if reason := _source_reason(index, members[0], build):
                count = len(members) * len(tried) * len(devices) * each
                found.drop(reason, count, f"{members[0].model.name}: ")
            else:
                modules += len(members)
        if (key := (backend and backend.id, config and config.architectures)) not in misfits:
            misfits[key] = _first_reasons(
                compatibility.device_reasons(catalog, backend, config, item) for item in devices
            )
        for reason, count in misfits[key]:
            found.drop(reason, modules * count * len(tried) * each)
        placed = modules * (len(devices) - sum(count for _, count in misfits[key])) * each
        if backend and len(fitting) < len(tried):
            reasons = (compatibility.execution_reasons(catalog, backend, e) for e in tried if e)
            found.drop(_first_reasons(reasons)[0][0], placed * (len(tried) - len(fitting)))
        found.runs += placed * len(fitting)
    return found


def _source_reason(index: Index, source: Source, build: Build) -> Reason | None:
    catalog, model, backend = index.catalog, source.model, build.backend
    if backend and not index.reads_format[build, model.format]:
        return next(compatibility.format_reasons(catalog, backend, model.format))
    if backend and build in index.profiles[source].lacking_ops:
        return next(compatibility.op_reasons(catalog, backend, model, build.config))
    return None


def _first_reasons(reasons_of_each: Iterable[Iterator[Reason]]) -> list[tuple[Reason, int]]:
    """One reason of each code, and how many entries have that code first."""
    by_code: dict[str, list[Reason]] = {}
    for reasons in reasons_of_each:
        if first := next(reasons, None):
            by_code.setdefault(first.code, []).append(first)
    return [(found[0], len(found)) for found in by_code.values()]
