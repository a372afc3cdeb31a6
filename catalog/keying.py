"""Keys for the entries that files leave without one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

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
    catalog, brought = (store.current(), stored_baselines()) if stored else (Catalog(), {})
    bundle = Bundle(sources, catalog)
    if bundle.problems:
        raise InvalidError(bundle.problems)
    importer, keying = Importer(catalog, brought, prune=(), force=False), Keying()
    stated = {as_key(str(value_of(d.document, "key"))) for d in _keyed(bundle.drafts)}
    chosen: dict[object, str] = {}

    def key_for(source: Source, origin: str, entry: Keyless) -> str:
        probe = _probe(entry, catalog)
        known = importer.match(Draft(entry.kind, entry.document, origin=origin), probe)
        held = known.key if isinstance(known, KeyedEntry) and known.key not in stated else ""
        identity = (origin, entry.kind, str(entry.axis), fold(probe.name))
        key = chosen.setdefault(identity, held or new_key())
        named = {"file": source.name, "kind": entry.kind.section, "name": probe.name}
        keying.keys.append(named | {"key": key, "reused": bool(held)})
        for other in () if held else catalog.candidates(type(probe), probe.name, probe.scope):
            keying.notes.append(
                f"The database's {other.noun} {other.name!r} is not from {origin!r}, so its key "
                f"was not taken. If they are the same, write {other.key}."
            )
        return key

    for source, origin in bundle.documents:
        if (content := with_keys(source, partial(key_for, source, origin))) != source.content:
            keying.contents[source.name] = content
    written = {(item["kind"], item["name"]) for item in keying.keys}
    for draft in _keyed(bundle.drafts):
        name = str(value_of(draft.document, "name")).strip()
        if not value_of(draft.document, "key") and (draft.kind.section, name) not in written:
            message = f"give {name!r} a key by hand: keys are written only into YAML and JSON"
            raise InvalidError([Problem(message, draft.locate(()))])
    return keying


def _keyed(drafts: list[Draft]) -> Iterator[Draft]:
    for draft in drafts:
        if (
            issubclass(draft.kind, KeyedEntry)
            and draft.document
            and isinstance(draft.document, dict)
        ):
            yield draft


def _probe(entry: Keyless, catalog: Catalog) -> KeyedEntry:
    """As much of the entry as matching looks at."""
    assert issubclass(entry.kind, KeyedEntry)
    name, aliases = (
        str(value_of(entry.document, "name")).strip(),
        value_of(entry.document, "aliases"),
    )
    aliases = tuple(map(str, aliases if isinstance(aliases, list) else filter(None, [aliases])))
    if entry.kind is not AxisValue:
        return entry.kind(id="", name=name, aliases=aliases)
    axis = next((axis.id for axis in catalog.candidates(Axis, str(entry.axis).strip())), "")
    return AxisValue(id="", name=name, aliases=aliases, axis=axis)


def _has_database() -> bool:
    """One that is configured but out of reach is an error: its keys would be lost."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return Revision._meta.db_table in connection.introspection.table_names()
