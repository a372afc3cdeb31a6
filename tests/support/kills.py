"""SIGKILL in the middle of a write, for a server's worker or for a command."""

import json
import os
import random
import select
import signal
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import requests

from tests.support.catalogs import catalog_of, generated, runs_of
from tests.support.site import ROOT
from tests.support.tables import tables_of

# The real program, which also tells a pipe when a transaction first inserts and when it commits.
TELLING = f"""
import os, sys, time
sys.path.insert(0, {str(ROOT)!r})
from django.db.backends.signals import connection_created
from benchgrid import cli

def tell():
    os.write(pipe, b"%15d\\n" % os.getpid())

def watch(execute, sql, parameters, many, context):
    database, result = context["connection"], execute(sql, parameters, many, context)
    hooks = [hook for _, hook, _ in database.run_on_commit]
    if sql.startswith("INSERT") and database.in_atomic_block and tell not in hooks:
        database.on_commit(tell)
        tell()
        time.sleep(0.003)  # Else a short transaction ends before the killer has woken.
    return result

def connected(connection, **_):
    connection.execute_wrappers[:] = [watch]

pipe = os.open("writes", os.O_WRONLY)
connection_created.connect(connected)
cli.main()
"""
# An index that is written after its snapshot, and made on demand if it is missing.
_OPTIONAL = "benchmarks_departures"


class ByServer:
    """Each write returns whether it was acknowledged."""

    def __init__(self, site):
        self.headers = site.token()
        site.program = [sys.executable, "-c", TELLING]
        self.url = site.serve().url

    def catalog_import(self, document):
        return self._post("catalog", files={"file": ("a.json", json.dumps(document))})

    def snapshot(self, name):
        return self._post("snapshots", json={"name": name})

    def results_upload(self, commit, results):
        return self._post("results", json={"commit": commit, "results": results})

    def kill(self, worker):
        os.kill(worker, signal.SIGKILL)

    def _post(self, route, **body):
        try:
            url = f"{self.url}/api/v1/{route}/"
            reply = requests.post(url, headers=self.headers, timeout=120, **body)
        except requests.RequestException:
            return False
        assert reply.ok, reply.text
        return True


class ByCommand:
    def __init__(self, site):
        self.site = site
        site.program = [sys.executable, "-c", TELLING]

    def catalog_import(self, document):
        (self.site.folder / "a.json").write_text(json.dumps(document))
        return self._run("import_catalog", "a.json")

    def snapshot(self, name):
        return self._run("snapshot", name)

    def results_upload(self, commit, results):
        (self.site.folder / "a.jsonl").write_text("\n".join(map(json.dumps, results)))
        return self._run("import_results", "a.jsonl", "--commit", commit)

    def kill(self, _):
        self.site.processes[-1].kill()  # Safe where it has already ended.

    def _run(self, *arguments):
        done = self.site.run(*arguments, check=False)
        assert done.returncode in (0, -signal.SIGKILL), done.stderr
        return done.returncode == 0


DOORS = (ByServer, ByCommand)


class Victim:
    """A site with `models` × 10 runs. `WRITES` are the methods that each make one change."""

    WRITES = ("catalog_import", "snapshot", "results_upload")

    def __init__(self, site, door, models):
        self.site, self.numbers = site, count()
        self.document = generated(models, compile_configs=1, execution_configs=1, devices=10)
        self.runs = list(runs_of(catalog_of(self.document)))
        site.run("init", "--empty")
        os.mkfifo(site.folder / "writes")
        self.pipe = os.open(site.folder / "writes", os.O_RDWR)
        self.door = door(site)
        for write in self.WRITES:
            assert getattr(self, write)()

    def close(self):
        self.site.close()
        os.close(self.pipe)

    def catalog_import(self):
        note = f"Edition {next(self.numbers)}"
        models = [model | {"description": note} for model in self.document["models"]]
        return self.door.catalog_import(self.document | {"models": models})

    def snapshot(self):
        return self.door.snapshot(f"snapshot-{next(self.numbers)}")

    def results_upload(self):
        metrics = {"latency": {"value": 1.5, "unit": "ms", "higher_is_better": False}}
        results = [{"id": run, "status": "ok", "metrics": metrics} for run in self.runs]
        return self.door.results_upload(f"commit-{next(self.numbers)}", results)

    def kill_during(self, write, times, seed=0):
        """Kill until `times` kills have cut a transaction short. Counts what each one left."""
        rng, left = random.Random(seed), Counter()
        with ThreadPoolExecutor(1) as pool:
            before = self._tables()
            sending, _ = self._begin(pool, write)
            start = time.monotonic()
            self._next_event()
            seconds = time.monotonic() - start
            assert sending.result()
            whole = _change(before, before := self._tables())
            while left["none"] < times:
                assert left.total() < 20 * times + 20, "The kills keep missing the write."
                sending, writer = self._begin(pool, write)
                time.sleep(rng.uniform(0, 1.1 * seconds))
                self.door.kill(writer)
                acknowledged = sending.result()
                if (after := self._tables()) == before:
                    assert not acknowledged, "A write that was acknowledged is lost."
                    left["none"] += 1
                else:
                    assert _change(before, after) == whole
                    left["all"] += 1
                    seconds *= 0.9  # The write that was timed may have been a slow one.
                before = after
        assert getattr(self, write)()
        assert _change(before, self._tables()) == whole
        return left

    def _begin(self, pool, write):
        while select.select([self.pipe], [], [], 0)[0]:
            os.read(self.pipe, 4096)
        sending = pool.submit(getattr(self, write))
        return sending, self._next_event()

    def _next_event(self):
        assert select.select([self.pipe], [], [], 120)[0]
        return int(os.read(self.pipe, 16))

    def _tables(self):
        return {name: rows for name, rows in tables_of(self.site).items() if name != _OPTIONAL}


def _change(before, after):
    """For each table, how many rows came and how many went."""
    rows = {
        name: (set(map(repr, before[name])), set(map(repr, after[name])))
        for name in after
        if before[name] != after[name]
    }
    return {name: (len(new - old), len(old - new)) for name, (old, new) in rows.items()}
