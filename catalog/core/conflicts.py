"""Where an import would lose what someone changed outside its file.

A file may change a field if whoever wrote the file had seen the field's present value. An export's
mark says what it has seen. For any other file, its baseline does.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import orjson

from catalog.core.checks import describe
from catalog.core.documents import Draft, Mark, to_document
from catalog.core.entries import KINDS, Backend, Entry, KeyedEntry, Term
from catalog.core.frozen import Catalog
from catalog.core.past import Exports, Past, Version
from catalog.core.problems import Problem
from catalog.core.shapes import Field, fields_of

Baselines = Mapping[str, Mapping[str, Entry]]
"""For each origin, its entries by ID as it last brought them."""


def baseline_of(entry: Entry, baselines: Baselines, *origins: str) -> Entry | None:
    """The entry as it was last brought by the first of these origins that ever did."""
    return next(filter(None, (baselines.get(origin, {}).get(entry.id) for origin in origins)), None)


class Overwrites:
    """`drafts` has the draft that gave each entry of the import, by the entry's ID."""

    def __init__(
        self,
        before: Catalog,
        after: Catalog,
        drafts: Mapping[str, Draft],
        baselines: Baselines,
        past: Past,
        exports: Exports,
    ) -> None:
        self.before, self.after, self.drafts = before, after, drafts
        self.baselines, self.past, self.exports = baselines, past, exports
        differences = after.differences(before)
        self._changed = [(old, new) for old, new in differences if old and old.id in drafts]

    def in_fields(self) -> Iterator[Problem]:
        for current, proposed in self._changed:
            draft = self.drafts[current.id]
            for name, field in fields_of(type(current)).items():
                wanted = _value(proposed, field)
                if _would_lose(current, field, wanted) and (
                    cause := self._objection(draft, current, field, wanted)
                ):
                    here = _shown(current, self.before, name)
                    there = _shown(proposed, self.after, name)
                    message = f"{cause}. The catalog has {here}; the file has {there}"
                    place = f"{draft.locate((name,))}: {current.noun} {current.name!r}"
                    yield Problem(message, place, (name,))

    def by_pruning(self, pruned: list[Entry]) -> Iterator[Problem]:
        # Other files add to a term, so it seldom equals its baseline.
        entries = [entry for entry in pruned if not isinstance(entry, Term)]
        marks = {(d.origin, d.kind): d.mark for d in self.drafts.values() if d.mark}
        versions = self.past.versions([entry.id for entry in entries]) if marks else {}
        for entry in entries:
            base = baseline_of(entry, self.baselines, entry.origin)
            edited = [
                f"{name}: {_shown(entry, self.before, name)}"
                for name, field in fields_of(type(entry)).items()
                if name not in ("key", "retired") and _value(entry, field) != _value(base, field)
            ]
            if edited:
                cause = f"was edited elsewhere ({', '.join(edited)})"
            elif (mark := marks.get((entry.origin, type(entry)))) and entry.id in versions:
                last = versions[entry.id][-1]
                ours = last.actor == self.past.importing_actor
                cause = "" if ours else self._after_export(last, mark)
            else:
                cause = ""
            if cause:
                yield Problem(f"{cause}, and the file lacks it", describe(entry))

    def _after_export(self, change: Version, mark: Mark) -> str:
        exported = self.exports.latest(mark)
        later = exported is not None and change.revision > exported
        return f"was changed by {change.actor} after this file was exported" if later else ""

    def _objection(self, draft: Draft, current: Entry, field: Field, wanted: Any) -> str | None:
        """Why the draft may not give the field this value, if it may not."""
        own = baseline_of(current, self.baselines, draft.origin)
        if field.name == "retired" and current.origin == draft.origin and not _value(own, field):
            return None  # An import revives what its file manages.
        if draft.mark:
            change = self._last_change(current, field)
            if own and field.name != "retired" and _value(own, field) == wanted:
                # It repeats what it last brought. If that was taken back, its mark fits again.
                if change and change.revision <= (self.exports.earliest(draft.mark) or 0):
                    return None
            elif change is None or self._came_from(draft, own, change, field):
                return None
            elif self.exports.latest(draft.mark) is not None:
                return self._after_export(change, draft.mark)
        if field.name == "retired":
            return None
        base = own or self._borrowed_baseline(current)
        if _value(base, field) != _value(current, field):
            foreign = current.origin and not base
            return f"is managed by {current.origin!r}" if foreign else "was edited elsewhere"
        if not own and any(_value(old.entry, field) == wanted for old in self._past_of(current)):
            return "would go back to an earlier value, so the file may be an old copy"
        return None

    def _last_change(self, current: Entry, field: Field) -> Version | None:
        change = None
        for version in self._past_of(current):
            if _value(version.entry, field) != _value(change.entry if change else None, field):
                change = version
        return change

    def _came_from(self, draft: Draft, own: Entry | None, change: Version, field: Field) -> bool:
        """Whether this very file made the change. Everybody's download has the same name."""
        brought = own is not None and _value(own, field) == _value(change.entry, field)
        managed = change.entry.origin == draft.origin or isinstance(own, Term)
        return brought and managed and change.actor == self.past.importing_actor

    def _borrowed_baseline(self, current: Entry) -> Entry | None:
        """A file that holds all of another's entries is a copy of it, and starts from its baseline.

        Any other is a stranger, whose suite may just happen to have the same name.
        """
        if isinstance(current, KeyedEntry) or current.origin not in self._strangers:
            return baseline_of(current, self.baselines, current.origin)
        return None

    def _past_of(self, entry: Entry) -> list[Version]:
        return self._versions.get(entry.id, [])

    @cached_property
    def _versions(self) -> Mapping[str, list[Version]]:
        return self.past.versions([current.id for current, _ in self._changed])

    @cached_property
    def _strangers(self) -> set[str]:
        entries = (entry for kind in KINDS for entry in self.before.table(kind).by_id.values())
        return {e.origin for e in entries if not e.retired and e.id not in self.drafts}


def _value(entry: Entry | None, field: Field) -> Any:
    """Against no entry at all, every field that is set is someone's work."""
    return getattr(entry, field.attribute) if entry else field.default


def _would_lose(current: Entry, field: Field, wanted: Any) -> bool:
    """Several files add to one term or backend, and an addition loses nothing."""
    held = _value(current, field)
    if isinstance(current, Term) and field.name in ("aliases", "tags"):
        return False
    if isinstance(current, Term) and field.name == "options":
        return any(wanted.get(option, value) != value for option, value in held.items())
    if isinstance(current, Backend) and field.name in ("formats", "device_kinds") and held:
        return not set(held) <= set(wanted)
    return bool(held != wanted)


def _shown(entry: Entry, catalog: Catalog, name: str) -> str:
    return orjson.dumps(to_document(entry, catalog, defaults=True)[name]).decode()
