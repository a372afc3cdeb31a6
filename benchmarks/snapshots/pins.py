"""A digest of a catalog's content, by which a CI job asks for the matrix that it was cut from."""

import hashlib
import re
from collections.abc import Iterator
from itertools import groupby

import msgspec

from catalog import models
from catalog.core.documents import canonical
from catalog.core.entries import KINDS, Entry, KeyedEntry
from catalog.core.frozen import Catalog
from catalog.core.keys import id_of_name
from catalog.core.packing import unpack_entry
from catalog.core.problems import BenchgridError
from catalog.store.reading import latest

REVISIONS_SEARCHED = 100
_DIGITS = 16
_PIN = re.compile(f"[0-9a-f]{{{_DIGITS}}}")
_UUID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_CATALOGS_KEPT = 4


def pin_of(*catalogs: Catalog) -> str:
    return ".".join(catalog.derive(_pin) for catalog in catalogs)


def pinned(catalogs: list[Catalog], pin: str, live: list[bool]) -> list[Catalog]:
    """The catalogs that have this pin: these, or for the live one a recent state of it."""
    parts = pin.strip().lower().split(".")
    if len(parts) != len(catalogs) or not all(map(_PIN.fullmatch, parts)):
        raise BenchgridError(
            f"{pin[:100]!r} is not a pin for these filters. Pass a job's args unchanged."
        )
    return list(map(_with_pin, catalogs, parts, live))


def _with_pin(catalog: Catalog, pin: str, live: bool) -> Catalog:
    if pin_of(catalog) == pin:
        return catalog
    if live and (earlier := _earlier_with_pin(catalog, pin)):
        return earlier
    searched = f", nor was it in its last {REVISIONS_SEARCHED} revisions" if live else ""
    raise BenchgridError(
        f"The catalog has changed since the export: its pin is {pin_of(catalog)} and not "
        f"{pin}{searched}. Export the jobs again."
    )


def _earlier_with_pin(live: Catalog, pin: str) -> Catalog | None:
    known = live.derive(_earlier_by_pin)
    found = known.get(pin) or next((item for item in _earlier(live) if pin_of(item) == pin), None)
    if found and len(known) < _CATALOGS_KEPT:
        known[pin] = found
    return found


def _earlier_by_pin(live: Catalog) -> dict[str, Catalog]:
    """A place for the states that were found, since every job of an export asks for the same."""
    return {}


def _earlier(catalog: Catalog) -> Iterator[Catalog]:
    """Newest first. Undoing a revision that is newer than the catalog changes nothing."""
    recent = models.Change.objects.filter(revision__gt=latest().number - REVISIONS_SEARCHED)
    changes = recent.order_by("-revision").values_list("revision", "section", "entry_id", "before")
    entries = {(entry.section, entry.id): entry for entry in catalog}
    for _, undone in groupby(changes.iterator(), lambda change: change[0]):
        for _, section, entry_id, before in undone:
            if before:
                entries[section, str(entry_id)] = unpack_entry(section, before)
            else:
                entries.pop((section, str(entry_id)), None)
        yield Catalog().with_entries(entries.values())


def _pin(catalog: Catalog) -> str:
    """Leaves out what a database has and the files that gave it lack.

    That is origins, the retired entries that nothing refers to, and the IDs that entries without
    a key were born with under an earlier name.
    """
    items = [_encoded(entry) for entry in catalog if not entry.retired]
    if retired := [entry for entry in catalog if entry.retired]:
        referred = set(_UUID.findall(b"".join(items)))
        items += [_encoded(entry) for entry in retired if entry.id.encode() in referred]
    if new_ids := _ids_by_present_name(catalog):
        renamed = (_UUID.sub(lambda found: new_ids.get(found[0], found[0]), item) for item in items)
        # IDs are the keys of some maps, which must be sorted anew.
        items = [msgspec.json.encode(msgspec.json.decode(item), order="sorted") for item in renamed]
    return hashlib.sha256(b"\n".join(sorted(items))).hexdigest()[:_DIGITS]


def _encoded(entry: Entry) -> bytes:
    content = canonical(msgspec.structs.replace(entry, origin=""))
    return b'["%b",%b]' % (entry.section.encode(), content)


def _ids_by_present_name(catalog: Catalog) -> dict[bytes, bytes]:
    """For each renamed entry without a key, from its ID to the one that a file would give it."""
    ids: dict[str, str] = {}
    for kind in KINDS:
        if issubclass(kind, KeyedEntry):
            continue
        for entry in catalog.active(kind):
            scope = tuple(ids.get(part, part) for part in entry.scope)
            if (implied := id_of_name(entry.section, scope, entry.name)) != entry.id:
                ids[entry.id] = implied
    return {old.encode(): new.encode() for old, new in ids.items()}
