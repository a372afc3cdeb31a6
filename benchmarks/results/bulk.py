"""Many rows or many keys in one statement, where the ORM would spend longer than the database."""

from collections.abc import Iterable, Sequence
from typing import Any

import orjson
from django.db import connection
from django.db.models import Max, Model
from django.db.models.expressions import RawSQL

_WRITTEN_OUT = 10_000


def insert(table: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """The values must be as the database takes them."""
    target = f"{table._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", list(rows))


def last_key(table: type[Model]) -> int:
    return int(table._base_manager.aggregate(last=Max("pk"))["last"] or 0)


def among(keys: Iterable[str] | Iterable[int]) -> RawSQL | tuple[()]:
    """The right side of an `__in` filter, however many keys there are."""
    if not (listed := list(keys)):
        return ()  # PostgreSQL would need to know the type of the keys.
    query = "SELECT value FROM json_each(%s)"
    if connection.vendor == "postgresql":
        kind = "bigint" if isinstance(listed[0], int) else "text"
        if kind == "bigint" and len(listed) <= _WRITTEN_OUT:
            # A subquery is a join, which may run again for each row that statistics miss.
            return RawSQL(",".join(f"{key:d}" for key in listed), [])
        query = f"SELECT unnest(translate(%s, '[]', '{{}}')::{kind}[])"
    return RawSQL(query, [orjson.dumps(listed).decode()])
