from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandParser

from benchgrid import installation, server
from catalog import commands


class Command(commands.Command):
    help = "Run `init`, create a first administrator if there is none, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="Default: %(default)s.")
        parser.add_argument("--port", type=int, default=8000, help="Default: %(default)s.")

    def handle(self, *, host: str, port: int, **_: Any) -> None:
        with server.listen(host.strip("[]"), port) as listener:
            url = server.admit_own_names(host.strip("[]"), listener)
            call_command("init", stderr=self.stderr)
            if password := installation.create_first_admin():
                self.tell(f"Log in as {installation.ADMIN_NAME} with password: {password}")
                self.tell("It is shown only once. `benchgrid changepassword admin` sets another.")
            self.tell(f"Serving at {url}/")
            server.Server(listener).run()
