from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser
from django.utils import timezone

from benchgrid.models import Token
from catalog import commands
from catalog.core.problems import BenchgridError, NotFoundError, suggest
from catalog.permissions import Scope

MAX_DAYS = 36_500


class Command(commands.Command):
    help = "Print a new API token. It is read-only unless you ask for more."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="What will use the token. History shows this name.")
        scope = parser.add_mutually_exclusive_group()
        scope.add_argument("--scope", type=str.lower, choices=Scope.values, default="read")
        for value in (Scope.RESULTS.value, Scope.WRITE.value):
            scope.add_argument(f"--{value}", action="store_true", help=f"Scope {value}.")
        parser.add_argument("--days", type=int, help="Expire after this many days.")
        parser.add_argument("--user", help="An owner, whose role and account limit the token.")

    def handle(self, *, name: str, days: int | None, user: str | None, **options: Any) -> None:
        scope = "write" if options["write"] else "results" if options["results"] else None
        token = Token(name=name.strip(), scope=scope or options["scope"])
        if not (0 < len(token.name) <= 100 and token.name.isprintable()):
            raise BenchgridError("A token's name is 1 to 100 printable characters.")
        if days is not None:
            if not 0 < days <= MAX_DAYS:
                raise BenchgridError(f"--days must be between 1 and {MAX_DAYS}.")
            token.expires_at = timezone.now() + timedelta(days=days)
        if user is not None:
            users = User.objects.in_bulk(field_name="username")
            if user not in users:
                raise NotFoundError(f"No user is named {user!r}.{suggest(user, users)}")
            token.user = users[user]
        self.stdout.write(token.issue())
