"""The database to a backup, as a stream."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from benchgrid import __version__
from benchgrid.backups.layout import Header, Rows, columns_of, tables_after
from catalog.commands import NEEDS_INIT
from catalog.core.problems import BenchgridError

# Whoever could read a session's key could log in with it.
_LEFT_OUT = {"django_session"}
_BATCH_BYTES = 2**20
_FETCHED_ROWS = 200  # Few, since a snapshot's row holds a whole catalog.
_GZIP = 31

_encode = msgspec.json.Encoder().encode


def backup() -> Iterator[bytes]:
    """Gzip's closing checksum comes only after the last row, so a cut-off backup is no backup."""
    packer = zlib.compressobj(1, wbits=_GZIP)
    with _one_moment():
        loader = MigrationLoader(connection)
        if not (applied := sorted(loader.applied_migrations)):
            raise BenchgridError(NEEDS_INIT)
        tables = tables_after(applied, loader, "The database")
        header = Header("benchgrid-backup-1", __version__, timezone.now(), applied)
        yield packer.compress(_encode(header) + b"\n")
        for name in sorted(tables.keys() - _LEFT_OUT):
            for batch in _batches(tables[name]):
                yield packer.compress(_encode(batch) + b"\n")
    yield packer.flush()


@contextmanager
def _one_moment() -> Iterator[None]:
    """A transaction that sees no later write, and holds up none."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
            try:
                yield
            finally:
                connection.connection.rollback()


def _batches(table: type[Model]) -> Iterator[Rows]:
    columns = columns_of(table)
    selected = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in columns.values()
    ]
    rows, size = [], 0
    for row in table._base_manager.order_by("pk").values_list(*selected).iterator(_FETCHED_ROWS):
        rows.append(msgspec.Raw(encoded := _encode(row)))
        if (size := size + len(encoded)) >= _BATCH_BYTES:
            yield Rows(table._meta.db_table, list(columns), rows)
            rows, size = [], 0
    if rows:
        yield Rows(table._meta.db_table, list(columns), rows)
