"""The console entry point."""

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
    gc.set_threshold(50_000)  # A catalog is many objects and few cycles.
    gc.enable()
    execute_from_command_line(sys.argv)
