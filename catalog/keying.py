"""Which key each entry gets that a file leaves without one: the database's, or a new one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from django.db import connection

from catalog import store
from catalog.core.documents import Draft
from catalog.core.entries import Axis, AxisValue, KeyedEntry
from catalog.core.frozen import Catalog
from catalog.core.keys import as_key, fold, new_key
from catalog.core.origins import Importer
from catalog.core.problems import InvalidError, Problem
from catalog.files.bundle import Bundle
from catalog.files.key_insertion import Keyless, value_of, with_keys
from catalog.files.source import Source
from catalog.importing import stored_baselines
from catalog.models import Revision


@dataclass
class Keying:
    contents: dict[str, bytes] = field(default_factory=dict)
    """The new content of each file that gains a key."""
    keys: list[dict[str, object]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def add_keys(sources: Sequence[Source]) -> Keying:
    """For the files and those that they include. An entry that was imported keeps its key."""
    stored = _has_database()
    catalog, baselines = (store.current(), stored_baselines()) if stored else (Catalog(), {})
    bundle = Bundle(sources, catalog)
    if bundle.problems:
        raise InvalidError(bundle.problems)
    importer, keying = Importer(catalog, baselines), Keying()
    drafts = [draft for draft in bundle.drafts if _takes_a_key(draft)]
    in_files = {as_key(str(value_of(draft.document, "key"))) for draft in drafts}
    chosen: dict[object, str] = {}

    def key_for(source: Source, origin: str, entry: Keyless) -> str:
        stated = _stated(entry, catalog)
        imported = importer.match(Draft(entry.kind, entry.document, origin=origin), stated)
        old_key = imported.key if isinstance(imported, KeyedEntry) else ""
        reusable = bool(old_key) and old_key not in in_files
        identity = (origin, entry.kind, str(entry.axis), fold(stated.name))
        key = chosen.setdefault(identity, old_key if reusable else new_key())
        named = {"file": source.name, "kind": entry.kind.section, "name": stated.name}
        keying.keys.append(named | {"key": key, "reused": reusable})
        if not reusable:
            keying.notes += _namesakes(catalog, stated, origin)
        return key

    for source, origin in bundle.documents:
        if (content := with_keys(source, partial(key_for, source, origin))) != source.content:
            keying.contents[source.name] = content
    _require_all_keyed(drafts, keying)
    return keying


def _takes_a_key(draft: Draft) -> bool:
    readable = isinstance(draft.document, dict) and bool(draft.document)
    return readable and issubclass(draft.kind, KeyedEntry)


def _stated(entry: Keyless, catalog: Catalog) -> KeyedEntry:
    """As much of the entry as matching looks at."""
    assert issubclass(entry.kind, KeyedEntry)
    aliases = value_of(entry.document, "aliases") or []
    fields: dict[str, Any] = {
        "name": str(value_of(entry.document, "name")).strip(),
        "aliases": tuple(map(str, aliases if isinstance(aliases, list) else [aliases])),
        "replaces": as_key(str(value_of(entry.document, "replaces")).strip()) or "",
    }
    if entry.kind is AxisValue:
        axes = catalog.candidates(Axis, str(entry.axis).strip())
        fields["axis"] = axes[0].id if axes else ""
    return entry.kind(id="", **fields)


def _namesakes(catalog: Catalog, stated: KeyedEntry, origin: str) -> list[str]:
    return [
        f"The database's {other.noun} {other.name!r} is not from {origin!r}, so its key "
        f"was not taken. If they are the same, write {other.key}."
        for other in catalog.candidates(type(stated), stated.name, stated.scope)
        if other.origin != origin
    ]


def _require_all_keyed(drafts: list[Draft], keying: Keying) -> None:
    written = {(item["kind"], item["name"]) for item in keying.keys}
    for draft in drafts:
        name = str(value_of(draft.document, "name")).strip()
        if not value_of(draft.document, "key") and (draft.kind.section, name) not in written:
            message = f"give {name!r} a key by hand: keys are written only into YAML and JSON"
            raise InvalidError([Problem(message, draft.locate(()))])


def _has_database() -> bool:
    """One that is configured but out of reach is an error: its keys would be lost."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return Revision._meta.db_table in connection.introspection.table_names()
