"""Time and memory at a usual size and at ten times that: `pytest -s tests/perf/scale_trial.py`."""

import json
import sys
from itertools import chain

import pytest
import yaml
from msgspec.structs import replace

from catalog.core.entries import Model, Suite
from tests.support.catalogs import catalog_of, generated, key, runs_of, small
from tests.support.iree import exported, starter
from tests.support.results import lines_of, measured
from tests.support.sheets import workbook
from tests.support.tables import connect

# A child's peak memory starts at its parent's, so a small process stands between.
MEASURED = """
import os, sys
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


def cost(site, *arguments):
    """A command's seconds of processor time, and its peak memory in MB."""
    program, site.program = site.program, [sys.executable, "-c", MEASURED, *site.program]
    seconds, megabytes = map(float, site.run(*arguments).stdout.split()[-2:])
    site.program = program
    return seconds, megabytes


def rows(count):
    devices = ([f"device-{n}", "cpu", f"pool-{n % 4}", "30"] for n in range(count))
    return [["name", "kind", "runner", "timeout_minutes"], *devices]


def iree(copies):
    """The starter's export, with that many copies of each model in its suites."""
    catalog = starter()
    twins = {
        model.id: [
            replace(model, id=key(name), key=key(name), name=name, aliases=())
            for name in (f"{model.name}-{n}" for n in range(1, copies))
        ]
        for model in catalog.active(Model)
    }

    def widened(block):
        more = [twin.id for model in block.models for twin in twins.get(model, ())]
        return replace(block, models=(*block.models, *more))

    suites = [replace(s, blocks=tuple(map(widened, s.blocks))) for s in catalog.active(Suite)]
    return json.dumps(exported(catalog.with_entries(chain(suites, *twins.values()))))


FILES = {
    "catalog.json": lambda scale: json.dumps(generated(1000 * scale, 1, 1, 1)),
    "catalog.yaml": lambda scale: yaml.dump(generated(1000 * scale, 1, 1, 1), Dumper=yaml.CDumper),
    "blocks-and-rules.json": lambda scale: json.dumps(
        generated(100, blocks=200 * scale, rules=500 * scale)
    ),
    "devices.csv": lambda scale: "\n".join(map(",".join, rows(1000 * scale))),
    "devices.xlsx": lambda scale: workbook(devices=rows(1000 * scale)),
    "iree.json": lambda scale: iree(scale),
}


def report(name, usual, tenfold):
    print(f"\n{name}: " + "; ".join(f"{s:.1f} s, {mb:.0f} MB" for s, mb in (usual, tenfold)))
    assert tenfold[0] < 12 * usual[0]
    assert tenfold[1] < 10 * usual[1]


def write(site, name, content):
    (site.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


@pytest.mark.parametrize("name", FILES)
def test_catalog_files(new_site, name):
    costs, size = [], 0
    for scale in (1, 10):
        (site := new_site()).run("init", "--empty")
        site.run(
            "import_catalog", write(site, "terms.json", json.dumps({"terms": small()["terms"]}))
        )
        content = FILES[name](scale)
        assert len(content) > 5 * size
        costs.append(cost(site, "import_catalog", write(site, name, content)))
        size = len(content)
    report(name, *costs)


def test_results_and_backups(new_site):
    (site := new_site()).run("init", "--empty")
    site.run("import_catalog", write(site, "a.json", json.dumps(document := generated(100))))
    runs = runs_of(catalog_of(document)).values()
    results = [measured(run, n / 7, hour=n / 1000, host="rig") for n, run in enumerate(runs)]
    files = [write(site, f"{n}.jsonl", lines_of(results[:n])) for n in (10_000, 100_000)]
    report("results", *(cost(site, "import_results", file, "--commit=0") for file in files))

    def backup_and_restore():
        backup, copy = site.folder / "backup.gz", new_site()
        costs = cost(site, "backup", backup), cost(copy, "restore", backup)
        with connect(copy) as database:
            (count,) = database.execute("SELECT count(*) FROM benchmarks_measurement").fetchone()
        return count, *costs

    usual = backup_and_restore()
    for commit in range(1, 10):
        site.run("import_results", files[1], f"--commit={commit}")
    tenfold = backup_and_restore()
    assert (usual[0], tenfold[0]) == (100_000, 1_000_000)
    report("backup", usual[1], tenfold[1])
    report("restore", usual[2], tenfold[2])
