"""The console entry point."""

import atexit
import gc
import io
import os
import sys

from benchgrid import __version__


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own.
        print(__version__)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):  # Names may hold what the locale lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchgrid.settings"
    # What start-up imports lives until the end, so searching it for garbage is wasted time.
    gc.disable()
    import django
    from django.core.management import execute_from_command_line

    django.setup()
    gc.freeze()
    if sys.argv[1:2] != ["serve"]:  # A server must free the catalogs that edits leave behind.
        gc.set_threshold(50_000)
    gc.enable()
    atexit.register(gc.freeze)  # Nor is a last search of what a command leaves worth its time.
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
    else:
        execute_from_command_line(sys.argv)


def _overview() -> str:
    """Django's own list would bury our commands among its and its plug-ins'."""
    from django.core.management import get_commands, load_command_class

    ours = ("benchgrid", "catalog", "benchmarks")
    commands = [(app, name) for name, app in get_commands().items() if app in ours]
    lines = [
        f"  {name:<18}{load_command_class(app, name).help.splitlines()[0]}"
        for app, name in sorted(commands, key=lambda pair: (ours.index(pair[0]), pair[1]))
    ]
    advice = "`benchgrid COMMAND --help` lists its options; `help --commands` adds Django's own."
    return "\n".join(["usage: benchgrid COMMAND [OPTIONS]", "", *lines, "", advice])
