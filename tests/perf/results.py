"""Recording 100,000 results, and reading with 1,000,000 stored.

python -m tests.perf.results [sqlite|postgresql]
"""

import hashlib
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import django

from tests.support.postgres import Postgres
from tests.support.site import Site

COMMITS = 10


def seconds(work, repeats=1):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def speed_unit():
    """F: a million IDs, written plainly. Taken beside each figure, as a machine's load varies."""
    padding = "x" * 180

    def loop():
        for number in range(250_000):
            hashlib.sha256(f"{padding}{number:010}".encode()).hexdigest()

    return 4 * seconds(loop)


def measure(site):
    from benchmarks.matrix import Selection, matrix_of
    from benchmarks.reports.metrics import Metric
    from benchmarks.results.history import history_of
    from benchmarks.results.latest import figures_of, states_of
    from catalog import store
    from catalog.core.entries import Model
    from tests.support.catalogs import generated, stored
    from tests.support.results import lines_of, measured, stored_runs

    stored(generated(models=100))
    runs, rng = stored_runs(), random.Random(0)
    runs = [{name: run[name] for name in ("id", "name", "fingerprint")} for run in runs]

    def report(name, work, repeats=5):
        before, duration = speed_unit(), seconds(work, repeats)
        unit = (before + speed_unit()) / 2
        figures = f"{duration * 1000:>8,.0f} ms{duration / unit:>8.3f} F (F is {unit:.2f} s)"
        print(f"{name:<40}{figures}", flush=True)

    def command(name, *arguments):
        report(name, lambda: site.run(*arguments), 1)

    def result(run, hour):
        latency = Metric(rng.gauss(10, 0.1), "ms", False, 0.2, 10)
        details = {"host": "rig", "tool_versions": {"kiln": "1.0"}, "model_hash": "0" * 64}
        metrics = {"latency": latency, "cpu_time": latency}
        return measured(
            run, hour=hour, name=run["name"], metrics=metrics, duration_seconds=2.5, **details
        )

    for number in range(COMMITS):
        (site.folder / "results.jsonl").write_bytes(lines_of(result(run, number) for run in runs))
        importing = ("import_results", "results.jsonl", "--commit", f"commit-{number}")
        command(f"import_results: 100,000 onto {number * len(runs):,}", *importing)
    command("import_results: the same again", *importing)

    catalog = store.current()
    models = catalog.active(Model)
    page = list(matrix_of(catalog).select(Selection.of(*models[:25])))
    report("The states of 25,000 runs", lambda: states_of(page))
    report("A run's history", lambda: history_of(runs[50_000]["id"]))
    report("A model's 1,000 figures", lambda: figures_of(catalog, models[50]))
    command("compare: 100,000 runs", "compare", "commit-8", "commit-9", "--fail-on", "none")
    command("export_results: 100,000", "export_results", "--commit", "commit-9", "-o", os.devnull)
    command("update_durations: 100,000 runs", "update_durations")


def main(database="sqlite"):
    with ExitStack() as stack:
        url = ""
        if database == "postgresql":
            stack.callback((server := Postgres()).remove)
            url = server.new_database()
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())), url)
        stack.callback(site.close)
        site.run("init", "--empty")
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="benchgrid.settings")
        django.setup()
        measure(site)


if __name__ == "__main__":
    main(*sys.argv[1:])
