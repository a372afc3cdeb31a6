"""Where an import would lose what someone changed outside its file.

Each field is compared three ways: as the file last brought it (its baseline), as the catalog has
it now, and as the file would leave it.
"""

from collections.abc import Iterator, Mapping

import orjson

from catalog.core.checks import describe
from catalog.core.documents import Draft, to_document
from catalog.core.entries import KINDS, Backend, Entry, KeyedEntry, Term
from catalog.core.frozen import Catalog
from catalog.core.problems import Problem
from catalog.core.shapes import fields_of

Baselines = Mapping[str, Mapping[str, Entry]]
"""For each origin, its entries by ID as it last brought them."""


def baseline_of(entry: Entry, baselines: Baselines, *origins: str) -> Entry | None:
    """The entry as it was last brought by the first of these origins that ever did."""
    return next(filter(None, (baselines.get(origin, {}).get(entry.id) for origin in origins)), None)


def overwritten_edits(
    before: Catalog, after: Catalog, drafts: Mapping[str, Draft], baselines: Baselines
) -> Iterator[Problem]:
    """`drafts` has the draft that gave each entry of the import, by the entry's ID."""
    # A file that holds all of another's entries is a copy of it, and starts from its baseline.
    # Any other is a stranger, whose suite may just happen to have the same name.
    strangers = {
        entry.origin
        for kind in KINDS
        for entry in before.table(kind).by_id.values()
        if not entry.retired and entry.id not in drafts
    }
    for current, proposed in after.differences(before):
        if current is None or (draft := drafts.get(current.id)) is None:
            continue
        origins = [draft.origin]
        if isinstance(current, KeyedEntry) or current.origin not in strangers:
            origins.append(current.origin)
        base = baseline_of(current, baselines, *origins)
        foreign = current.origin and not base
        cause = f"is managed by {current.origin!r}" if foreign else "was edited elsewhere"
        for name in _edited_fields(current, base):
            if _would_lose(current, proposed, name):
                here, there = _shown(current, before, name), _shown(proposed, after, name)
                message = f"{cause}. The catalog has {here}; the file has {there}"
                place = f"{draft.locate((name,))}: {current.noun} {current.name!r}"
                yield Problem(message, place, (name,))


def pruned_edits(before: Catalog, pruned: list[Entry], baselines: Baselines) -> Iterator[Problem]:
    for entry in pruned:
        if isinstance(entry, Term):  # Other files add to it, so it seldom equals its baseline.
            continue
        if edited := _edited_fields(entry, baseline_of(entry, baselines, entry.origin)):
            shown = ", ".join(f"{name}: {_shown(entry, before, name)}" for name in edited)
            yield Problem(f"was edited elsewhere ({shown}), and the file lacks it", describe(entry))


def _edited_fields(current: Entry, base: Entry | None) -> list[str]:
    """Without a baseline, every field that is set is someone else's work."""
    return [
        name
        for name, field in fields_of(type(current)).items()
        if name not in ("key", "retired")
        and getattr(current, field.attribute)
        != (getattr(base, field.attribute) if base else field.default)
    ]


def _would_lose(current: Entry, proposed: Entry, name: str) -> bool:
    """Several files add to one term or backend, and an addition loses nothing."""
    attribute = fields_of(type(current))[name].attribute
    held, wanted = getattr(current, attribute), getattr(proposed, attribute)
    if isinstance(current, Term) and name in ("aliases", "tags"):
        return False
    if isinstance(current, Term) and name == "options":
        return any(wanted.get(option, value) != value for option, value in held.items())
    if isinstance(current, Backend) and name in ("formats", "device_kinds") and held:
        return not set(held) <= set(wanted)
    return bool(held != wanted)


def _shown(entry: Entry, catalog: Catalog, name: str) -> str:
    return orjson.dumps(to_document(entry, catalog, defaults=True)[name]).decode()
