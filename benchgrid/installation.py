"""Setting up a database. Each step is safe to repeat, and to run in several processes at once."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Q

from benchgrid import environment
from benchgrid.models import Installation
from benchgrid.roles import ADMINISTRATORS
from catalog.models import Revision

ADMIN_NAME = "admin"
LOCK_ID = int.from_bytes(b"bginit")
LOCK_SECONDS = 3600


def initialize(*, empty: bool = False) -> bool:
    """Migrate, and fill a new database unless `empty`. Returns whether the starter was loaded."""
    with alone():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        with transaction.atomic():
            _, new = Installation.objects.get_or_create(pk=1)
            # `migrate` and an import may have come before the first `init`.
            if empty or not new or Revision.objects.exists():
                return False
            from catalog.starter import load_starter

            load_starter()
            return True


def create_first_admin() -> str | None:
    """Create an administrator if there is none. Returns the password, if it is a random one."""
    admins = Q(is_superuser=True) | Q(groups__name=ADMINISTRATORS) | Q(username=ADMIN_NAME)
    with alone():
        if User.objects.filter(admins).exists():
            return None
        given = environment.text("BENCHGRID_ADMIN_PASSWORD")
        password = given or secrets.token_hex(10)
        User.objects.create_superuser(ADMIN_NAME, password=password)
        return None if given else password


def create_database_file() -> None:
    """SQLite makes no folders, and would let every user of the machine read the file."""
    if connection.vendor == "sqlite":
        path = Path(connection.settings_dict["NAME"])
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)


@contextmanager
def alone() -> Iterator[None]:
    """Hold a lock that outlasts transactions, and that a killed process gives up."""
    if connection.vendor == "sqlite":
        create_database_file()
        path = f"{connection.settings_dict['NAME']}-init"
        with (
            connection.wrap_database_errors,
            closing(sqlite3.connect(path, timeout=LOCK_SECONDS)) as lock,
        ):
            lock.execute("BEGIN EXCLUSIVE")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK_ID])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK_ID])
