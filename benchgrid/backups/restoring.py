"""A backup to the database: rebuild the backup's schema, load its rows, and migrate on."""

import gzip
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from benchgrid import installation
from benchgrid.backups.layout import Header, Migration, Rows, columns_of, tables_after
from benchmarks.results.bulk import insert
from catalog.core.problems import BenchgridError

Tables = Mapping[str, type[models.Model]]

# What `init --empty` and visits to the login page leave behind.
_NOBODYS_WORK = {
    *("auth_group", "auth_group_permissions", "auth_permission", "django_content_type"),
    *("benchgrid_installation", "django_session"),
    *("axes_accessattempt", "axes_accessattemptexpiration"),
}
_STORED_AS_WRITTEN = (
    *(models.CharField, models.TextField, models.JSONField),
    *(models.IntegerField, models.FloatField),
)
_LONGEST_HEADER = 2**20


def restore(file: IO[bytes], name: str, *, force: bool = False) -> Header:
    """Replace everything in the database, in one transaction."""
    with gzip.open(file) as lines:
        with _readable(name):
            header = msgspec.json.decode(lines.readline(_LONGEST_HEADER), type=Header)
        tables = tables_after(header.migrations, MigrationLoader(None), name)
        # SQLite changes a schema only with its checks off, and cannot turn them off once begun.
        with installation.alone(), connection.constraint_checks_disabled(), transaction.atomic():
            _drop_tables(force)
            _create_tables(header.migrations, tables)
            for line in _lines(lines, name):
                with _readable(name):
                    table, columns, rows = _prepared(msgspec.json.decode(line, type=Rows), tables)
                insert(table, columns, rows)
            connection.check_constraints()
            _execute(connection.ops.sequence_reset_sql(no_style(), list(tables.values())))
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    return header


@contextmanager
def _readable(name: str) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise BenchgridError(f"{name}: is cut off. Nothing was restored.") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, TypeError, LookupError, ValidationError):
        message = f"{name}: is damaged, or was not written by `backup`. Nothing was restored."
        raise BenchgridError(message) from None


def _lines(file: gzip.GzipFile, name: str) -> Iterator[bytes]:
    with _readable(name):
        yield from file


def _drop_tables(force: bool) -> None:
    """Only ours: the database may be shared."""
    loader = MigrationLoader(connection)
    tables = tables_after(loader.applied_migrations, loader, "The database")
    used = (table._base_manager.exists() for n, table in tables.items() if n not in _NOBODYS_WORK)
    if not force and any(used):
        raise BenchgridError("The database has data. To replace all of it, add --force.")
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    names = map(connection.ops.quote_name, (*tables, "django_migrations"))
    _execute([f"DROP TABLE IF EXISTS {name}{cascade}" for name in names])


def _create_tables(migrations: list[Migration], tables: Tables) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    last = [
        key
        for key in migrations
        if key in graph.nodes
        and not any(child in migrations for child in graph.node_map[key].children)
    ]
    executor.migrate(list(last))
    _execute(connection.ops.sql_flush(no_style(), list(tables)))  # A migration may add rows.


def _prepared(batch: Rows, tables: Tables) -> tuple[type[models.Model], list[str], list[Any]]:
    """The rows as the database takes them."""
    table, database = tables[batch.table], connections["default"]
    fields = columns_of(table)
    for index, column in enumerate(batch.columns):
        field = fields[column]
        stored = field.target_field if isinstance(field, models.ForeignKey) else field
        if not isinstance(stored, _STORED_AS_WRITTEN):
            values = {
                value: stored.get_db_prep_save(stored.to_python(value), database)
                for value in {row[index] for row in batch.rows}
            }
            for row in batch.rows:
                row[index] = values[row[index]]
    return table, batch.columns, batch.rows


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
