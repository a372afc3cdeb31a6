"""A backup is JSON Lines in gzip: a `Header`, and then the `Rows` of each table in batches."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from msgspec import Struct

from catalog.core.problems import BenchgridError

Migration = tuple[str, str]
"""An app's label and a migration's name."""


class Header(Struct):
    format: Literal["benchgrid-backup-1"]
    version: str
    time: datetime
    migrations: list[Migration]
    """Those that had been applied, and so the schema that the rows fit."""


class Rows(Struct):
    table: str
    columns: list[str]
    rows: list[Any]


def tables_after(
    migrations: Iterable[Migration], loader: MigrationLoader, holder: str
) -> dict[str, type[Model]]:
    """The tables as these migrations leave them, whatever the models are today."""
    migrations = sorted(migrations)
    for app, name in migrations:
        if (app, name) not in loader.disk_migrations:
            raise BenchgridError(
                f"{holder} is from a newer Benchgrid: this one lacks the migration {app}.{name}."
            )
    state = loader.project_state([key for key in migrations if key in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def columns_of(table: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {str(field.column): field for field in table._meta.local_fields}
