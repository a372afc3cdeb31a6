"""What a write did, or would do."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, Protocol

import orjson

from catalog.core.documents import to_document
from catalog.core.entries import Entry
from catalog.core.frozen import Catalog, Difference

_NAMED = 10


class Impact(Protocol):
    """What an edit does to the matrix. `settings.CATALOG_REVIEWER` works it out."""

    @property
    def counts(self) -> dict[str, int]:
        """How many runs are `added`, `removed` and `redefined`."""

    def examples(self, limit: int) -> dict[str, list[dict[str, str]]]:
        """The `id` and `name` of the first few runs of each."""


@dataclass
class Outcome:
    before: Catalog
    after: Catalog
    impact: Impact
    written: bool
    entries: list[Entry] = field(default_factory=list)
    """For `save`: the entry that each draft gave."""
    notes: list[str] = field(default_factory=list)

    @cached_property
    def differences(self) -> list[Difference]:
        return self.after.differences(self.before)

    def report(self) -> dict[str, Any]:
        """The outcome as commands and the API give it."""
        report: dict[str, Any] = {
            "written": self.written,
            "created": [],
            "changed": [],
            "retired": [],
        }
        for old, new in self.differences:
            item: dict[str, Any] = {"kind": new.section, "name": self.after.full_name(new)}
            if old is None:
                report["created"].append(item)
            elif fields := changed_fields(old, new, self.after):
                action = "retired" if new.retired and not old.retired else "changed"
                report[action].append(item | {"fields": self._as_then_named(old, fields)})
        return report | {"runs": self.impact.counts, "notes": self.notes}

    def _as_then_named(self, old: Entry, fields: dict[str, dict[str, Any]]) -> dict[str, Any]:
        """What this write retires has only an ID afterwards, but people know it by its name."""
        was = to_document(old, self.before, defaults=True)
        return {
            name: change if was[name] == change["to"] else change | {"from": was[name]}
            for name, change in fields.items()
        }

    def summary(self) -> str:
        """The report, for people."""
        report, lines = self.report(), list(self.notes)
        for action in ("created", "retired"):
            for kind, items in groupby(report[action], itemgetter("kind")):
                names = [item["name"] for item in items]
                rest = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
                lines.append(f"{action} {kind}: {', '.join(names[:_NAMED])}{rest}")
        for item in report["changed"]:
            lines.append(f"changed {item['kind']}: {item['name']}")
            lines += [
                f"    {name}: {_brief(change['from'])} -> {_brief(change['to'])}"
                for name, change in item["fields"].items()
            ]
        counts = {action: len(report[action]) for action in ("created", "changed", "retired")}
        for title, figures in (("Entries", counts), ("Runs", report["runs"])):
            lines.append(f"{title}: {', '.join(f'{n:,} {word}' for word, n in figures.items())}.")
        return "\n".join(
            lines if self.written else [*lines, "This was a dry run: nothing was written."]
        )


def changed_fields(old: Entry, new: Entry, catalog: Catalog) -> dict[str, dict[str, Any]]:
    """Each field that differs, `from` what `to` what, in the names of the given catalog."""
    was, now = (to_document(entry, catalog, defaults=True) for entry in (old, new))
    return {name: {"from": was[name], "to": now[name]} for name in now if was[name] != now[name]}


def _brief(value: Any) -> str:
    text = orjson.dumps(value).decode()
    return text if len(text) <= 300 else f"{text[:300]}…"
