"""What all management commands share: errors without tracebacks, and output."""

import codecs
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import orjson
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseError
from django.db import connection

from catalog.core.problems import BenchgridError

if TYPE_CHECKING:
    from catalog.store import Outcome
from catalog.disk import is_disk_full

NEEDS_INIT = "The database is not set up for this version. Run `benchgrid init`."


class Error(CommandError):
    """Django prints the class's name before the message."""


class Command(BaseCommand):
    """Data goes to standard output; messages and failures go to standard error."""

    requires_system_checks: list[str] = []  # They import every view, which doubles the start.
    suppressed_base_arguments = {
        *("--force-color", "--no-color", "--pythonpath", "--settings"),
        *("--traceback", "--verbosity", "--version"),
    }

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            super().execute(*args, **options)
            self.stdout.flush()
        except BrokenPipeError:
            raise SystemExit(141) from None  # What a shell reports for SIGPIPE.
        except KeyboardInterrupt:
            raise Error("Interrupted.", returncode=130) from None
        except BenchgridError as error:
            raise Error(str(error)) from error
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise Error(f"{place}{error.strerror or error}.") from error
        except DatabaseError as error:
            if is_disk_full(error):
                raise Error("The database's disk is full.") from error
            raise Error(NEEDS_INIT if _needs_init() else f"The database failed: {error}") from error

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        finally:
            _drop_unwritten_output()

    @staticmethod
    def add_json_argument(parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="Print JSON, for programs.")

    @staticmethod
    def add_output_argument(parser: CommandParser) -> None:
        parser.add_argument(
            "-o",
            "--output",
            metavar="FILE",
            help="Write to this file, which is replaced only once the new one is complete.",
        )

    def tell(self, message: str) -> None:
        """Print a message for people, on standard error."""
        self.stderr.write(message, style_func=str)

    def write_json(self, value: Any) -> None:
        self.write([orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)])

    def write_outcome(self, outcome: "Outcome", as_json: bool) -> None:
        if as_json:
            self.write_json(outcome.report())
        else:
            self.stdout.write(outcome.summary())

    def write(self, chunks: Iterable[bytes], output: str | Path | None = None) -> None:
        """Stream bytes to the file `output`, or to standard output."""
        if output and str(output) not in ("-", "/dev/stdout"):
            with replacing(Path(output)) as file:
                file.writelines(chunks)
        elif buffer := getattr(self.stdout, "buffer", None):
            self.stdout.flush()
            buffer.writelines(chunks)
        else:
            for text in codecs.iterdecode(chunks, "utf-8", "surrogateescape"):
                self.stdout.write(text, ending="")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file whose content takes the place of `path` only if the block succeeds."""
    if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
        with path.open("wb") as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".benchgrid-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        if draft.exists():
            draft.unlink()


def _drop_unwritten_output() -> None:
    """Keep Python from reporting, as it exits, a failed write that is already dealt with."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _needs_init() -> bool:
    from django.db.migrations.executor import MigrationExecutor

    try:
        executor = MigrationExecutor(connection)
    except DatabaseError:
        return connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists()
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
