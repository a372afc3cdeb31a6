"""What both of IREE's formats list in their `keyed_obj_map`, each member after a comma."""

from collections.abc import Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

import msgspec

from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Source
from catalog.core import entries
from catalog.core.frozen import Catalog
from catalog.files.iree import kept, objects, schema

Members = dict[str, bytes]
"""Encoded members by address, so that each is listed once."""

encode = msgspec.json.encode
_SPOOL_BYTES = 2**20


def member(item: schema.Object, fields: kept.Fields | None = None) -> bytes:
    value = kept.overlaid(msgspec.to_builtins(item), fields) if fields else item
    return b"," + encode({item.address: value})[1:-1]


def members_of(*pairs: tuple[schema.Object, entries.Entry | None]) -> Members:
    return {item.address: member(item, kept.kept_in(of) if of else None) for item, of in pairs}


def kept_for_runs(catalog: Catalog) -> dict[str, kept.Fields]:
    """Also reads every other kept field, so that a damaged one fails before the first byte."""
    for entry in catalog:
        if entry.options and entry.active:
            kept.kept_in(entry)
            kept.kept_in(entry, kept.MACHINE_FIELDS)
    suites = map(kept.kept_for_runs, catalog.active(entries.Suite))
    return {address: fields for suite in suites for address, fields in suite.items()}


def source_members(source: Source, catalog: Catalog, run_fields: dict[str, kept.Fields]) -> Members:
    imported = schema.ImportedModel(
        composite_id=source.id,
        name=source.name,
        model=source.model.key,
        import_config=key_of(source.config),
    )
    return {imported.address: member(imported, run_fields.get(imported.address))} | members_of(
        (objects.model_object(source.model, catalog), source.model),
        (objects.import_config_object(source.config), source.config),
    )


def spool() -> IO[bytes]:
    """For a list that must wait while the objects stream, without its size in memory."""
    return SpooledTemporaryFile(_SPOOL_BYTES)


def items_of(spooled: IO[bytes]) -> Iterator[bytes]:
    """What was spooled, less its first comma."""
    spooled.seek(1)
    return iter(partial(spooled.read, _SPOOL_BYTES), b"")


def without_first_comma(pieces: Iterator[bytes]) -> Iterator[bytes]:
    yield next(pieces, b"")[1:]
    yield from pieces
