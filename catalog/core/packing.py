"""Frozen entries as JSON: the stored form of history, origins and snapshots."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec

from catalog.core.entries import KIND_OF_SECTION, Entry, Kind


def pack_entry(entry: Entry) -> str:
    return msgspec.json.encode(entry).decode()


def unpack_entry(section: str, packed: str) -> Entry:
    return msgspec.json.decode(packed, type=KIND_OF_SECTION[section])


def pack(entries: Iterable[Entry]) -> str:
    sections = defaultdict(list)
    for entry in entries:
        sections[entry.section].append(entry)
    return msgspec.json.encode(sections).decode()


def unpack(packed: str | bytes) -> list[Entry]:
    sections = msgspec.json.decode(packed, type=dict[str, msgspec.Raw])
    return [
        entry for name, raw in sections.items() for entry in unpack_all(KIND_OF_SECTION[name], raw)
    ]


def unpack_all(kind: Kind, packed: bytes | msgspec.Raw) -> list[Entry]:
    list_of_kind: Any = list[kind]  # type: ignore[valid-type]
    entries: list[Entry] = msgspec.json.decode(packed, type=list_of_kind)
    return entries
