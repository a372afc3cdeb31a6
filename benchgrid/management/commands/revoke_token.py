from typing import Any

from django.core.management.base import CommandParser

from benchgrid.models import Token, revoke
from catalog import commands
from catalog.core.problems import NotFoundError, suggest


class Command(commands.Command):
    help = "Revoke every API token with this name or prefix."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="A token's name, or its first 11 characters.")

    def handle(self, *, name: str, **_: Any) -> None:
        tokens = Token.objects.all()
        found = [token.pk for token in tokens if name in (token.name, token.prefix)]
        if not found:
            names = (token.name for token in tokens)
            raise NotFoundError(f"No token is named {name!r}.{suggest(name, names)}")
        self.tell(f"Tokens revoked: {revoke(tokens.filter(pk__in=found))}.")
