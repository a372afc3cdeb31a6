"""`make bench`: every feature through each door, as one table beside F."""

import argparse
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django

from tests.perf.measuring import Bench, speed_unit
from tests.support.postgres import Postgres
from tests.support.site import Site

DATABASES = ("sqlite", "postgresql")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchgrid.settings"
    django.setup()  # For generating catalogs. This process opens no database of ours.
    from tests.perf import scenarios

    known = {scenario.__name__: scenario for scenario in scenarios.ALL}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=known)
    parser.add_argument("--database", action="append", choices=DATABASES)
    options = parser.parse_args()

    print(f"| {'Work':<58} | {'ms':>8} | {'F':>6} | {'MB':>4} | Target |")
    print("| --- | ---: | ---: | ---: | --- |")
    for database in options.database or DATABASES:
        with ExitStack() as stack:
            postgres = Postgres() if database == "postgresql" else None
            if postgres:
                stack.callback(postgres.remove)
            for name in options.only or known:
                _run(known[name], database, postgres.new_database() if postgres else "")


def _run(scenario, database, url):
    unit = speed_unit()
    print(f"| **{scenario.__doc__}** ({database}, F = {unit:.2f} s) | | | | |", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), url)
        try:
            site.run("init", "--empty")
            scenario(Bench(site, unit))
        finally:
            site.close()


main()
