from typing import Any

from django.core.management.commands import migrate

from benchgrid import installation


class Command(migrate.Command):
    """Django's command, able to start from a home that does not exist yet."""

    def execute(self, *args: Any, **options: Any) -> Any:
        installation.create_database_file()
        return super().execute(*args, **options)
