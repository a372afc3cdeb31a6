"""Which edits made a run appear, disappear or change.

A run's source, build and placement are each reduced to traits: the edits to its entries, and the
blocks and rules that select it in either catalog. Runs with the same traits share one cause.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache

from benchmarks.diffs.edits import Edit, Edits
from benchmarks.diffs.standings import Selectors, Standing, View
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.changes.runs import RowChange, Verdict
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.uses import paths_read
from catalog.core import entries
from catalog.core.entries import Entry, Kind
from catalog.core.placeholders import KIND_OF_ROOT

Cause = tuple[Edit, ...]
"""The edits that explain a run's fate, each cut down to the fields that matter."""

EXAMPLES = 10
"""How many runs of each verdict a cause names."""

_ROWS_KEPT = 100
_APPLYING = {"match", "priority", "name"}
"""The fields of a rule that decide where it applies, and in what order."""
# The fields that decide whether a block or a rule selects an entry,
_SELECTING = {"tags", "format", "backend", "architecture", "options"}
# whether it is compatible with the others,
_FITTING = {
    *("format", "formats", "kind", "device_kinds", "backend", "backends", "architecture"),
    *("architectures", "ops", "op_dialect", "op_version", "fallback", "position"),
}
# and what its runs' fingerprints are, even if no placeholder reads them.
_FINGERPRINTED: dict[Kind, set[str]] = {
    entries.Model: {"source", "checksum", "loader", "inputs"},
    entries.Toolchain: {"version", "import", "compile", "run", "typed_options"},
    entries.Device: {"kind", "architecture", "os", "hardware", "machine", "pinned_cores"},
    entries.Backend: set(),
}
_FINGERPRINTED_OF_CONFIGS = {"flags", "options", "backend", "source", "checksum"}


@dataclass(eq=False)
class _Traits:
    """All that a source, a build or a placement brings to a cause. Equal ones are one object."""

    edits: tuple[Edit, ...]
    old: Standing
    new: Standing


class Portion:
    """Some of a row's runs: their number, and the first of them."""

    def __init__(self) -> None:
        self.count = 0
        self.first: list[tuple[Build, Group]] = []

    def add(self, build: Build, group: Group) -> None:
        if self.count < EXAMPLES:
            self.first.append((build, group))
        self.count += len(group)


Portions = dict[tuple[Cause, Verdict], Portion]


class Causes:
    def __init__(self, edits: Edits) -> None:
        self.edits = edits
        self._old, self._new = View(edits.old, edits), View(edits.new, edits)
        paths = edits.old.derive(paths_read) | edits.new.derive(paths_read)
        self._fields_read = {
            (KIND_OF_ROOT.get(root), path.partition(".")[0]) for root, path in paths
        }
        self._traits = cache(_Traits)
        self._sources = Memo(self._of_source)
        self._builds = Memo(self._of_build)
        self._placements = Memo(self._of_placement, room=100_000)
        self._parts = Memo(self._split, room=2000)
        self._causes = Memo(self._cause)
        self._op_edits: dict[str, list[tuple[str, Edit]]] = defaultdict(list)
        self._indirect: list[Edit] = []
        for edit in edits.values():
            if isinstance(entry := edits.entry(edit), entries.OpCapability):
                self._op_edits[entry.backend].append((entry.name, edit))
            elif isinstance(entry, entries.Term | entries.Axis | entries.Backend) and edit.fields:
                self._indirect.append(edit)
        self._edited_ops = {op for table in self._op_edits.values() for op, _ in table}
        self._portions: dict[object, Portions] = {}

    def split(self, row: RowChange) -> Portions:
        """The row's runs, by the edits that caused their fates."""
        sources = tuple(source and self._sources[source] for source in (row.was, row.now))
        models = (source.model for source in (row.was, row.now) if source and self._op_edits)
        ops = frozenset(
            use.op for model in models for use in model.ops if use.op in self._edited_ops
        )
        if (portions := self._portions.get(key := (row.fates, sources, ops))) is None:
            portions = defaultdict(Portion)
            for verdict, build, group in row.fates.cells:
                traits = self._sources[row.source(verdict)], self._builds[build]
                rows = self._op_rows(row, verdict, build, ops) if self._op_edits else ()
                for cause, part in self._parts[verdict, *traits, rows, group].items():
                    portions[cause, verdict].add(build, part)
            if len(self._portions) < _ROWS_KEPT:
                self._portions[key] = portions
        return portions

    def _op_rows(
        self, row: RowChange, verdict: Verdict, build: Build, ops: Collection[str]
    ) -> Cause:
        """If the other catalog's op table rules the module out, the edits to that table.

        They are those to the rows of the model's own ops, or else to any row.
        """
        view, other = (self._old, row.was) if verdict == "added" else (self._new, row.now)
        if not (other and build.backend and view.lacks_ops(other, build)):
            return ()
        table = self._op_edits.get(build.backend.id, [])
        own = tuple(edit for op, edit in table if op in ops)
        return own or tuple(edit for _, edit in table)

    def _of_source(self, source: Source) -> _Traits:
        edits = self._edits_to(source.model, source.config)
        return self._traits(edits, self._old.source(source), self._new.source(source))

    def _of_build(self, build: Build) -> _Traits:
        edits = self._edits_to(build.config, build.backend, build.toolchain)
        return self._traits(edits, self._old.build(build), self._new.build(build))

    def _of_placement(self, item: Placement) -> _Traits:
        axes = (entry for pair in item.axes for entry in pair)
        edits = self._edits_to(item.execution, item.device, item.input, *axes)
        return self._traits(edits, self._old.placement(item), self._new.placement(item))

    def _split(self, key: tuple[Verdict, _Traits, _Traits, Cause, Group]) -> dict[Cause, Group]:
        verdict, source, build, op_rows, group = key
        own = source.edits + build.edits
        old, new = source.old.joined(build.old), source.new.joined(build.new)
        traits = list(map(self._placements.__getitem__, group.placements))
        causes = {
            placed: self._causes[
                verdict,
                own + placed.edits,
                op_rows,
                self._old.selectors(old, placed.old),
                self._new.selectors(new, placed.new),
            ]
            for placed in set(traits)
        }
        return group.split(map(causes.__getitem__, traits))

    def _edits_to(self, *members: Entry | None) -> Cause:
        return self._edits_of(entry.id for entry in members if entry)

    def _edits_of(self, ids: Iterable[str]) -> Cause:
        return tuple(self.edits[entry_id] for entry_id in ids if entry_id in self.edits)

    def _cause(self, key: tuple[Verdict, Cause, Cause, Selectors, Selectors]) -> Cause:
        """From the edits to the run's entries and op table, and what selects it in each catalog."""
        verdict, own, op_rows, in_old, in_new = key
        old, new = self._old.selected_by(in_old), self._new.selected_by(in_new)
        if verdict == "changed":
            return self._redefining(own, old.extra_flags(), new.extra_flags())
        having, lacking = (new, old) if verdict == "added" else (old, new)
        if came_or_went := tuple(edit for edit in own if not edit.fields):
            return came_or_went
        suites = _touching(self._edits_of(having.suites), {"blocks"})
        if not lacking.in_suite:
            return suites or _touching(own, _SELECTING)
        if skipping := [rule.id for rule in lacking.rules if rule.skip]:
            return _touching(self._edits_of(skipping), {"skip", "match"}) or _touching(
                own, _SELECTING
            )
        if fitting := _touching(own, _FITTING) or op_rows:
            return fitting
        # Both matrices have it, so the diff's own filters tell them apart.
        rules = self._edits_of({rule.id: None for rule in old.rules + new.rules if rule.runner})
        rerouting = _touching(rules, {"runner", *_APPLYING}) + _touching(own, {"runner"})
        return suites + rerouting or _touching(own, _SELECTING)

    def _redefining(
        self, own: Cause, was: dict[str, tuple[str, ...]], now: dict[str, tuple[str, ...]]
    ) -> Cause:
        """Why a run's fingerprint changed. `was` and `now` are its rules' extra flags."""
        direct = [part for edit in own if (part := edit.limited_to(self._defining(edit)))]
        if list(was.values()) != list(now.values()):
            differing = [rule for rule in was | now if was.get(rule) != now.get(rule)]
            rules = self._edits_of(differing or was)
            to_rules = _touching(rules, {"extra_flags", *_APPLYING})
            direct += to_rules or _touching(own, _SELECTING)
        return tuple(dict.fromkeys(direct or (*own, *self._indirect)))

    def _defining(self, edit: Edit) -> set[str]:
        """The fields of the edited entry that count in a fingerprint."""
        entry = self.edits.entry(edit)
        fields = _FINGERPRINTED.get(type(entry), _FINGERPRINTED_OF_CONFIGS)
        if getattr(entry, "checksum", "") and "checksum" not in edit.fields:
            fields = fields - {"source"}
        return fields | {field for kind, field in self._fields_read if kind is type(entry)}


def _touching(edits: Iterable[Edit], fields: Collection[str]) -> Cause:
    """The edits that create or retire an entry, or change one of these fields."""
    parts = (edit.limited_to(fields) if edit.fields else edit for edit in edits)
    return tuple(part for part in parts if part)
