"""A Site's database, read past Django and its caches."""

import sqlite3
import time
from contextlib import closing

import psycopg

_BUSY = """
    SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
    AND pid <> pg_backend_pid() AND backend_type = 'client backend' AND xact_start IS NOT NULL
"""


def connect(site):
    if url := site.env["DATABASE_URL"]:
        return psycopg.connect(url, autocommit=True)
    return closing(
        sqlite3.connect(site.home / "benchgrid.sqlite3", timeout=60, isolation_level=None)
    )


def tables_of(site):
    """The rows of every table, once no transaction is left open. SQLite checks its file first."""
    with connect(site) as database:
        if site.env["DATABASE_URL"]:
            while database.execute(_BUSY).fetchone() != (0,):
                time.sleep(0.01)
            names = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        else:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert database.execute("PRAGMA foreign_key_check").fetchall() == []
            names = (
                "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
            )
        return {
            name: database.execute(f"SELECT * FROM {name} ORDER BY 1").fetchall()
            for (name,) in database.execute(names).fetchall()
        }
