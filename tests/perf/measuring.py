"""Timing commands and requests as users make them, and printing each beside its target."""

import hashlib
import os
import statistics
import subprocess
import sys
import time
from functools import cached_property

import orjson
import requests
from bs4 import BeautifulSoup

REFERENCE_F = 1.25
"""Targets in milliseconds hold where F is this many seconds."""

# A child's peak memory starts at its parent's, so a small process stands between.
_TIMER = """
import os, sys, time
start = time.perf_counter()
output = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=output)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))
sys.exit(status and 1)
"""


def seconds(work, repeats=1):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def speed_unit():
    """F: a million IDs, written plainly."""
    padding = "x" * 180

    def loop():
        for number in range(1_000_000):
            hashlib.sha256(f"{padding}{number:010}".encode()).hexdigest()

    return seconds(loop, 3)


class Bench:
    """One installation, with the three doors to it. Each timing becomes a row of the table."""

    def __init__(self, site, unit):
        self.site, self.unit = site, unit

    def report(self, work, duration, megabytes=None, *, f=0, ms=0, mb=None):
        """The target is `f` times F plus `ms` scaled milliseconds, within `mb` megabytes."""
        allowed = self.unit * (f + ms / 1000 / REFERENCE_F)
        target = " + ".join(filter(None, (f and f"{f:.3g} F", ms and f"{ms:,.0f} ms")))
        missed = (allowed and duration > allowed) or (mb and megabytes > mb)
        cells = (
            f"{work:<58}",
            f"{duration * 1000:>8,.{int(duration < 0.01)}f}",
            f"{duration / self.unit:>6.2f}",
            f"{megabytes:>4.0f}" if megabytes else " " * 4,
            f"{target}{f', {mb} MB' if mb else ''}{' MISSED' if missed else ''}",
        )
        print(f"| {' | '.join(cells)} |", flush=True)

    def load(self, document, work=None, **target):
        (self.site.folder / "catalog.json").write_bytes(orjson.dumps(document))
        if work:
            self.command(work, "import_catalog", "catalog.json", **target)
        else:
            self.site.run("import_catalog", "catalog.json")

    def process(self, *arguments, repeats=1):
        """The seconds and the peak megabytes of the whole process."""
        timer = [sys.executable, "-S", "-c", _TIMER, *self.site.program, *map(str, arguments)]
        options = {"env": os.environ | self.site.env, "cwd": self.site.folder, "text": True}
        samples = []
        for _ in range(repeats):
            done = subprocess.run(timer, capture_output=True, **options)
            assert done.returncode == 0, done.stderr
            samples.append(tuple(map(float, done.stdout.split())))
        return statistics.median_low(samples)

    def command(self, work, *arguments, repeats=1, **target):
        duration, megabytes = self.process(*arguments, repeats=repeats)
        self.report(f"Command: {work}", duration, megabytes, **target)
        return duration

    @cached_property
    def server(self):
        return self.site.serve()

    @cached_property
    def api(self):
        session = requests.Session()
        session.trust_env = False
        session.headers.update(self.site.token())
        return session

    @cached_property
    def admin(self):
        session = requests.Session()
        session.trust_env = False
        login = f"{self.server.url}/admin/login/"
        form = self.form(session.get(login), "#login-form")
        session.post(login, form | {"username": "admin", "password": self.server.password})
        return session

    def call(self, route, method="GET", **options):
        """A request to the API or, for a route that starts with a slash, to the admin."""
        in_admin = route.startswith("/")
        url = self.server.url + ("/admin" if in_admin else "/api/v1/") + route
        response = (self.admin if in_admin else self.api).request(method, url, **options)
        assert response.ok and "/login/" not in response.url, (route, response.text[:500])
        return response

    def fetch(self, route, method="GET", **options):
        response = self.call(route, method, stream=True, **options)
        for _ in response.iter_content(2**20):
            pass

    def request(self, work, route, method="GET", *, repeats=5, json=None, **target):
        """With several repeats, the first is left out: the figure is that of a warm server."""
        assert self.admin and self.api  # Logging in is not part of any timing.
        options = {"data": orjson.dumps(json), "headers": {"Content-Type": "application/json"}}
        options = options if json else {}
        if repeats > 1:
            self.fetch(route, method, **options)
        duration = seconds(lambda: self.fetch(route, method, **options), repeats)
        self.report(f"{'Admin' if route.startswith('/') else 'API'}: {work}", duration, **target)

    @staticmethod
    def form(response, selector):
        """What a browser would send for a form that was left as it is."""
        form = BeautifulSoup(response.text, "html.parser").select_one(selector)
        values = {}
        for item in form.select("input[name], textarea[name], select[name]"):
            if item.name == "select":
                chosen = item.select_one("[selected]") or item.option
                values[item["name"]] = chosen.get("value", "")
            elif item.has_attr("checked"):
                values[item["name"]] = item.get("value", "on")
            elif item.get("type") not in ("submit", "file", "checkbox"):
                values[item["name"]] = item.get("value", item.text.removeprefix("\n"))
        return values
