"""The filters that narrow the matrix before it is expanded."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from benchmarks.matrix.matching import Dimension
from catalog.core import entries
from catalog.core.entries import Entry, Kind
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.problems import NotFoundError, suggest
from catalog.core.references import EVERYTHING, TAG_PREFIX

KIND_OF_FILTER: dict[str, Kind] = {
    "suite": entries.Suite,
    "model": entries.Model,
    "import_config": entries.ImportConfig,
    "compile_config": entries.CompileConfig,
    "execution_config": entries.ExecutionConfig,
    "device": entries.Device,
    "input": entries.Input,
    "backend": entries.Backend,
    "toolchain": entries.Toolchain,
}


@dataclass(frozen=True)
class Selection:
    ids: Mapping[Kind, frozenset[str]] = field(default_factory=dict)
    """For each kind that is narrowed, the entries that a run may have."""
    runners: frozenset[str] | None = None
    """Folded labels, of which a run's runner must have one."""
    skipped: bool = False
    """Selects the runs that skip rules take out of the matrix, in place of those that remain."""

    @classmethod
    def of(cls, *chosen: Entry) -> "Selection":
        kinds = {type(entry) for entry in chosen}
        return cls({kind: frozenset(e.id for e in chosen if type(e) is kind) for kind in kinds})

    @classmethod
    def named(cls, catalog: Catalog, filters: Mapping[str, Sequence[str]]) -> "Selection":
        """From names, keys or `tag:NAME` by filter. Raises NotFoundError for an unknown one."""
        ids = {
            kind: frozenset(e.id for text in texts for e in entries_named(catalog, kind, text))
            for name, kind in KIND_OF_FILTER.items()
            if (texts := filters.get(name))
        }
        labels = filters.get("runner")
        return cls(ids, frozenset(_runner(catalog, label) for label in labels) if labels else None)

    def __and__(self, other: "Selection") -> "Selection":
        ids = {**self.ids, **other.ids}
        ids |= {kind: self.ids[kind] & other.ids[kind] for kind in self.ids if kind in other.ids}
        runners = [labels for labels in (self.runners, other.runners) if labels is not None]
        common = frozenset.intersection(*runners) if runners else None
        return Selection(ids, common, self.skipped or other.skipped)

    def admits(self, kind: Kind, entry: Entry | None) -> bool:
        chosen = self.ids.get(kind)
        return chosen is None or (entry is not None and entry.id in chosen)

    def admits_runner(self, runner: str | tuple[str, ...] | None) -> bool:
        return self.runners is None or not self.runners.isdisjoint(map(fold, labels_of(runner)))


def entries_named(catalog: Catalog, kind: Kind, text: str) -> Iterable[Entry]:
    if text != EVERYTHING and not text.lower().startswith(TAG_PREFIX):
        return [catalog.find(kind, text)]
    selector = Dimension([(text,)], unconditional=0)
    found = [entry for entry in catalog.all(kind) if selector.mask(entry)]
    if not found and text != EVERYTHING:
        tags = {TAG_PREFIX + tag for entry in catalog.active(kind) for tag in entry.tags}
        raise NotFoundError(f"No {kind.noun} has {text!r}.{suggest(text, tags)}")
    return found


def labels_of(runner: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return (runner,) if runner and isinstance(runner, str) else tuple(runner or ())


def _runner(catalog: Catalog, label: str) -> str:
    runners = [
        *(device.runner for device in catalog.active(entries.Device)),
        *(rule.runner for rule in catalog.active(entries.Rule)),
    ]
    known = {item for runner in runners for item in labels_of(runner)}
    if fold(label) not in map(fold, known):
        raise NotFoundError(f"Unknown runner {label!r}.{suggest(label, known)}")
    return fold(label)
