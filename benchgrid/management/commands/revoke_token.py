from typing import Any

from django.core.management.base import CommandParser

from benchgrid.models import Token, revoke
from catalog import commands
from catalog.core.problems import NotFoundError, suggest


class Command(commands.Command):
    help = "Revoke every API token with this name or prefix."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="A token's name, or its first 11 characters.")
        self.add_json_argument(parser)

    def handle(self, *, name: str, json: bool, **_: Any) -> None:
        tokens = Token.objects.all()
        found = [token.pk for token in tokens if name in (token.name, token.prefix)]
        if not found:
            names = (token.name for token in tokens)
            raise NotFoundError(f"No token is named {name!r}.{suggest(name, names)}")
        revoked = revoke(tokens.filter(pk__in=found))
        if json:
            self.write_json({"revoked": revoked})
        else:
            self.tell(f"Tokens revoked: {revoked}.")
