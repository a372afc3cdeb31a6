"""The invariants that involve more than one field or entry."""

from collections.abc import Iterator

from catalog.core import entries, placeholders, typed_options
from catalog.core.entries import KINDS, Axis, AxisValue, Entry, ImportConfig, Kind, Rule, Suite
from catalog.core.filled_size import MAX_FILLED_SIZE, FilledSize
from catalog.core.frozen import Catalog, spellings
from catalog.core.keys import as_key, fold, id_of_key
from catalog.core.placeholders import COMPILE_ROOTS, IMPORT_ROOTS, RUN_ROOTS
from catalog.core.problems import Path, Problem

Finding = tuple[Entry, Problem]

_FLAG_ROOTS: dict[type[entries.Config], tuple[str, ...]] = {
    entries.ImportConfig: IMPORT_ROOTS,
    entries.CompileConfig: COMPILE_ROOTS,
    entries.ExecutionConfig: RUN_ROOTS,
    entries.Input: RUN_ROOTS,
    entries.AxisValue: RUN_ROOTS,
}


def check(before: Catalog, after: Catalog) -> Iterator[Finding]:
    """Everything that is wrong with `after`, given that `before` was valid."""
    for kind in KINDS:
        if after.table(kind) is not before.table(kind):
            yield from _names(before, after, kind)
    yield from _primary_keys(before, after)
    sound = True
    for finding in _templates(after):
        sound = False
        yield finding
    if sound:
        yield from _filled_sizes(after)
    yield from typed_options.contradictions(after)
    yield from _reports(after)
    yield from _axes(before, after)
    yield from _blocks(after)
    yield from _rules(after)


def describe(entry: Entry) -> str:
    key = f" ({entry.key})" if isinstance(entry, entries.KeyedEntry) else ""
    return f"{entry.noun} {entry.name!r}{key}"


def _names(before: Catalog, after: Catalog, kind: Kind) -> Iterator[Finding]:
    table, earlier = after.table(kind), before.table(kind).by_id

    def held_before(entry: Entry, name: str) -> bool:
        old = earlier.get(entry.id)
        return old is not None and not old.retired and name in spellings(old)

    def finding(entry: Entry, name: str, message: str) -> Finding:
        field = "name" if fold(entry.name) == name else "aliases"
        typed = next(text for text in (entry.name, *entry.aliases) if fold(text) == name)
        return entry, Problem(f"{typed!r} {message}", path=(field,))

    for name, holders in table.by_name.items():
        if len(holders) > 1:
            # Whoever had the name before keeps it, so that the newcomer gets the error.
            first: dict[tuple[str, ...], Entry] = {}
            for entry in sorted(holders, key=lambda entry: not held_before(entry, name)):
                if not entry.retired and first.setdefault(entry.scope, entry) is not entry:
                    yield finding(entry, name, f"already names the {describe(first[entry.scope])}")
        if (key := as_key(name)) and (owner := table.by_id.get(id_of_key(key))):
            for entry in holders:
                if entry is not owner:
                    yield finding(entry, name, f"is the key of the {describe(owner)}")


def _primary_keys(before: Catalog, after: Catalog) -> Iterator[Finding]:
    """No two kinds share an ID."""
    for kind in KINDS:
        new = after.table(kind).by_id.keys() - before.table(kind).by_id.keys()
        for other in (other for other in KINDS if other is not kind):
            for shared in new & after.table(other).by_id.keys():
                message = f"is already the key of the {describe(after.get(other, shared))}"
                yield after.get(kind, shared), Problem(message, path=("key",))


def _templates(catalog: Catalog) -> Iterator[Finding]:
    def faults(entry: Entry, path: Path, text: str, roots: tuple[str, ...]) -> Iterator[Finding]:
        if "${" in text and (unclosed := placeholders.UNCLOSED.search(text)):
            yield entry, Problem(f"{unclosed[0]} lacks its closing }}", path=path)
        for placeholder in placeholders.placeholders_in(text):
            fault = placeholders.fault(placeholder, roots, catalog)
            if not fault and placeholder.gives_flags and not isinstance(entry, entries.Toolchain):
                fault = "gives flags, which only a toolchain's templates can read."
            if fault:
                yield entry, Problem(f"${{{placeholder.name}}} {fault}", path=path)

    for toolchain in catalog.active(entries.Toolchain):
        for name, stage, roots in (
            ("import", toolchain.import_stage, IMPORT_ROOTS),
            ("compile", toolchain.compile_stage, COMPILE_ROOTS),
            ("run", toolchain.run_stage, RUN_ROOTS),
        ):
            for text in stage.templates:
                yield from faults(toolchain, (name,), text, roots)
    for kind, roots in _FLAG_ROOTS.items():
        for config in catalog.table(kind).by_id.values():
            for index, flag in enumerate(() if config.retired else config.flags):
                yield from faults(config, ("flags", index), flag, roots)
    for rule in catalog.active(Rule):
        for index, flag in enumerate(rule.extra_flags):
            yield from faults(rule, ("extra_flags", index), flag, RUN_ROOTS)


def _filled_sizes(catalog: Catalog) -> Iterator[Finding]:
    sizes = FilledSize(catalog)
    for toolchain in catalog.active(entries.Toolchain):
        if (size := sizes.of(toolchain)) > MAX_FILLED_SIZE:
            message = f"its templates could fill to {size:,} characters for one run"
            yield toolchain, Problem(f"{message}; the limit is {MAX_FILLED_SIZE:,}")


def _reports(catalog: Catalog) -> Iterator[Finding]:
    for toolchain in catalog.active(entries.Toolchain):
        report = toolchain.report
        if report and report.format == "json" and not report.metrics:
            yield toolchain, Problem("the format json needs metrics", path=("report",))
        elif report and report.format != "json" and report.metrics:
            yield toolchain, Problem("only the format json has metrics", path=("report",))


def _axes(before: Catalog, after: Catalog) -> Iterator[Finding]:
    # A retired axis keeps its position, or new runs could take the IDs of its old ones.
    by_position: dict[int, Axis] = {}
    for axis in after.table(Axis).by_id.values():
        if axis.position and (holder := by_position.setdefault(axis.position, axis)) is not axis:
            message = f"{axis.position} belongs to the {describe(holder)}"
            if not holder.retired or holder != before.table(Axis).by_id.get(holder.id):
                message += f". To rename that one in a file, list {holder.name!r} in aliases"
            yield axis, Problem(message, path=("position",))
        old = before.table(Axis).by_id.get(axis.id)
        renamed = old is not None and fold(old.default) != fold(axis.default)
        if renamed and before.candidates(AxisValue, axis.default, (axis.id,)):
            message = "which value is the default never changes, since its runs' IDs leave it out"
            yield axis, Problem(message, path=("default",))
            continue
        for value in after.candidates(AxisValue, axis.default, (axis.id,)):
            if not value.retired:
                message = f"{axis.default!r} is the axis's default, which has no entry of its own"
                yield value, Problem(message, path=("name",))


def _blocks(catalog: Catalog) -> Iterator[Finding]:
    for suite in catalog.active(Suite):
        for index, block in enumerate(suite.blocks):
            path = ("blocks", index, "import_configs")
            by_format: dict[str | None, ImportConfig] = {}
            for config in (catalog.get(ImportConfig, item) for item in block.import_configs):
                if config.format is None:
                    yield suite, Problem(f"{config.name!r} has no format", path=path)
                elif (first := by_format.setdefault(config.format, config)) is not config:
                    message = f"{first.name!r} and {config.name!r} import the same format"
                    yield suite, Problem(message, path=path)


def _rules(catalog: Catalog) -> Iterator[Finding]:
    for rule in catalog.active(Rule):
        sets = (rule.runner, rule.timeout_minutes, rule.extra_flags, rule.threshold_percent)
        if not rule.skip and not any(sets):
            message = "a rule must skip, or set a runner, a timeout, extra flags or a threshold"
            yield rule, Problem(message, path=("skip",))
