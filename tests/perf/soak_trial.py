"""Fifteen minutes of 32 clients via nginx: `pytest -s tests/perf/soak_trial.py [--database=…]`."""

import json
import random
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psutil
import requests

from tests.support.catalogs import generated
from tests.support.proxy import PASSWORD, behind_nginx

CLIENTS, MINUTES, MODELS = 32, 15, 100
RUNS = MODELS * 100
FORMATS = ("jsonl", "csv", "json", "github")


class Client:
    def __init__(self, number, url, certificate, token, cookies):
        self.number, self.url, self.rng = number, url, random.Random(number)
        self.token, self.session = token, requests.Session()
        self.session.trust_env, self.session.verify = False, certificate
        self.session.cookies.update(cookies)

    def work(self, until):
        actions = {self.read: 10, self.page: 3, self.export: 3, self.edit: 3, self.report: 1}
        outcomes = Counter()
        while time.monotonic() < until:
            (action,) = self.rng.choices(list(actions), list(actions.values()))
            try:
                action()
                outcomes[action.__name__] += 1
            except (AssertionError, requests.RequestException) as error:
                outcomes[f"ERROR in {action.__name__}: {str(error)[:200]}"] += 1
        return outcomes

    def read(self):
        routes = (
            "models/",
            f"models/{self._model()}/",
            f"matrix/?model={self._model()}",
            "results/",
        )
        self._api("GET", self.rng.choice(routes))

    def page(self):
        path = self.rng.choice(("", "catalog/model/", "matrix/", "catalog/history/"))
        reply = self.session.get(f"{self.url}/admin/{path}", allow_redirects=False, timeout=120)
        assert reply.status_code == 200, reply.status_code

    def export(self):
        if self.rng.random() < 0.25:
            assert self._api("GET", "exports/jsonl/").content.count(b"\n") == RUNS
        else:
            self._api("GET", f"exports/{self.rng.choice(FORMATS)}/?model={self._model()}")

    def edit(self):
        route, entry = f"models/model-{self.number:05}/", f"main_{self.rng.random()}"
        self._api("PATCH", route, json={"entry": entry})
        assert self._api("GET", route).json()["entry"] == entry

    def report(self):
        runs = self._api("GET", f"matrix/?model={self._model()}&page_size=10").json()["results"]
        results = [{"id": run["id"], "status": "failed"} for run in runs]
        self._api("POST", "results/", json={"commit": str(self.rng.random()), "results": results})

    def _model(self):
        return f"model-{self.rng.randrange(MODELS):05}"

    def _api(self, method, route, **body):
        url = f"{self.url}/api/v1/{route}"
        reply = self.session.request(method, url, headers=self.token, timeout=120, **body)
        assert reply.ok, f"{reply.status_code} {reply.text}"
        return reply


def log_in(url, certificate):
    with requests.Session() as browser:
        browser.trust_env, browser.verify = False, certificate
        login = browser.get(url)
        form = {"username": "admin", "password": PASSWORD}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        browser.post(login.url, form, headers={"Origin": url})
        return browser.cookies


def megabytes(site):
    servers = [psutil.Process(process.pid) for process in site.processes if process.poll() is None]
    workers = [worker for server in servers for worker in server.children()]
    return {worker.pid: worker.memory_info().rss / 2**20 for worker in workers}


def test_mixed_clients_meet_no_error_and_memory_levels_off(site):
    site.run("init", "--empty")
    (site.folder / "soak.json").write_text(json.dumps(generated(MODELS, 5, 2, 10)))
    site.run("import_catalog", "soak.json")
    token, samples = site.token(), []
    with behind_nginx(site, BENCHGRID_WORKERS="2") as public, ThreadPoolExecutor(CLIENTS) as pool:
        cookies, until = log_in(*public), time.monotonic() + 60 * MINUTES
        clients = [Client(number, *public, token, cookies) for number in range(CLIENTS)]
        working = [pool.submit(client.work, until) for client in clients]
        for _ in range(MINUTES * 12):
            time.sleep(5)
            samples.append(megabytes(site))
        outcomes = sum((future.result() for future in working), Counter())

    totals = [sum(sample.values()) for sample in samples]
    by_minute = [round(statistics.median(totals[n * 12 : n * 12 + 12])) for n in range(MINUTES)]
    print(f"\n{dict(outcomes)}\nMB in all workers, by minute: {by_minute}")
    assert not [outcome for outcome in outcomes if outcome.startswith("ERROR")]
    assert samples[0].keys() == samples[-1].keys(), "A worker was replaced."
    # A worker starts threads, each with a connection, until it has met its busiest moment.
    assert by_minute[-1] < 1.01 * by_minute[-6]
