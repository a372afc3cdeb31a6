"""Every admin page with something on it, reached by its links, with markup in all stored text."""

import json
import re
from collections import deque
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from benchgrid.models import Token
from benchmarks.reports.metrics import Metric
from benchmarks.results.durations import update_durations
from benchmarks.snapshots.past import take
from catalog import store
from catalog.core.entries import Device, Model
from catalog.importing import import_files
from tests.support.catalogs import edit_stored, source_of
from tests.support.contents import of_every_kind
from tests.support.results import measured, record, stored_runs
from tests.support.routes import routes

MARKUP = "\"'></textarea></title></script><planted planted=1>{{7}}%s"
LINK = "javascript:planted"
ONLY_POSTED = {"benchmarks.admin.suites.as_typed", "catalog.admin.history.restore"}
AUTHOR = store.Author(MARKUP, "command", MARKUP)
NAMES = (
    "vision|speech|fast|shaders|single|server|phone|zeros|plain|cold|warm|all|noisy|large|x86|Conv"
)


def marked_up():
    text = re.sub(f'"({NAMES})"', lambda m: json.dumps(m[1] + MARKUP), json.dumps(of_every_kind()))
    document = json.loads(text) | {"name": MARKUP}
    for section in document.values():
        for entry in section if isinstance(section, list) else ():
            entry |= {"description": f"{MARKUP} {LINK}", "options": {MARKUP: LINK}}
    document["models"][0] |= {"source": LINK, "entry": MARKUP}
    document["devices"][0] |= {"runner": MARKUP, "os": MARKUP, "machine": MARKUP}
    document["backends"][1] |= {"op_version": "1.10", "printed_as": MARKUP}
    match = {"models": [f"speech{MARKUP}"], "execution_configs": ["parallel"]}
    document["rules"].append({"name": MARKUP, "match": match, "skip": True, "reason": MARKUP})
    return document


@pytest.fixture
def filled(db):
    import_files([source_of(marked_up())], AUTHOR)
    take(f"old{MARKUP}", MARKUP, MARKUP)
    for hour in range(2):
        failed, *others = stored_runs()
        told = {"host": MARKUP, "log": MARKUP, "tool_versions": {MARKUP: MARKUP}, "hour": hour}
        metrics = {MARKUP: Metric(1 + hour, "ms", False)}
        results = [measured(run, metrics=metrics, duration_seconds=1, **told) for run in others]
        record([*results, measured(failed, None, error=MARKUP, **told)], f"{hour}{MARKUP}")
    update_durations(AUTHOR)
    edit_stored(Model, f"vision{MARKUP}", entry=f"other{MARKUP}")
    edit_stored(Device, f"phone{MARKUP}", retired=True)
    Token(name=MARKUP).issue()


def checked(response, address):
    """The page, once nothing that was stored has become a part of it."""
    assert response.status_code < 500, address
    assert "planted" not in response.get("Content-Disposition", ""), address
    if not response.get("Content-Type", "").startswith("text/html"):
        assert response["X-Content-Type-Options"] == "nosniff"
        return BeautifulSoup()
    assert "default-src 'self'" in response["Content-Security-Policy"]
    page = BeautifulSoup(response.content, "html.parser")
    assert not page.select("planted, [planted], [href^=javascript], [src^=javascript]"), address
    return page


def name_of(view):
    return f"{view.__module__}.{view.__qualname__}"


def crawl(client):
    """An address for each view, each of its parameters and each kind's form, with its status."""
    model = store.current().find(Model, f"vision{MARKUP}")
    # No link leads to these, but forms and scripts do.
    waiting = deque(["/admin/", "/admin/catalog/suggestions/models/"])
    waiting.append(f"/admin/find/?{urlencode({'q': MARKUP})}")
    waiting.append(f"/admin/snapshots/diff/?{urlencode({'old': f'old{MARKUP}'})}")
    waiting.append(
        f"/admin/matrix/skip/?{urlencode({'model': model.id, 'device': f'server{MARKUP}'})}"
    )
    statuses, seen = {}, set()
    while waiting:
        parts = urlsplit(address := waiting.popleft())
        match = resolve(parts.path)
        page = match.route if parts.path.endswith("/change/") else name_of(match.func)
        novel = {(page, parameter) for parameter in ("", *dict(parse_qsl(parts.query)))} - seen
        if not novel:
            continue
        seen |= novel
        response = client.get(address)
        statuses[address] = response.status_code
        links = (link["href"] for link in checked(response, address).select("a[href]"))
        inner = (urljoin(address, link).partition("#")[0] for link in links)
        waiting += (link for link in inner if link.startswith(("/admin/", "/api/")))
    return statuses


def test_stored_text_stays_text_and_pages_are_for_their_roles(filled, client_with_role):
    statuses = crawl(client_with_role("administrators"))

    assert {address: status for address, status in statuses.items() if status >= 400} == {}
    shown = {name_of(resolve(urlsplit(address).path).func) for address in statuses}
    views = {name_of(view) for _, view in routes()}
    ours = {name for name in views if name.startswith(("benchmarks.admin", "catalog.admin"))}
    assert ours - shown == ONLY_POSTED

    vision = store.current().find(Model, f"vision{MARKUP}")
    restoring = f"/admin/catalog/model/{vision.id}/restore/1/"
    assert MARKUP in checked(client_with_role("editors").post(restoring), restoring).get_text()

    nobody, viewer = Client(), client_with_role("viewers")
    form = dict.fromkeys(("name", "reason", "post", "_save", "_confirm"), "yes")
    for address in (*statuses, restoring, "/admin/blocks/"):
        assert nobody.get(address).status_code == (401 if address.startswith("/api/") else 302)
        with CaptureQueriesContext(connection) as queries:
            checked(viewer.post(address, form), address)
        assert not [q for q in queries if re.match("INSERT|UPDATE|DELETE", q["sql"])], address


@pytest.mark.parametrize(("field", "shown"), [("description", "main"), ("format", "[role=alert]")])
def test_an_uploaded_file_and_its_name_stay_text(filled, client_with_role, field, shown):
    document = marked_up()
    document["models"][1][field] = f"new{MARKUP}"
    upload = SimpleUploadedFile("<planted>.json", json.dumps(document).encode())
    form = {"file": upload, "force": "on"}
    response = client_with_role("editors").post("/admin/catalog/import/", form)
    assert "<planted planted=1>" in checked(response, field).select_one(shown).get_text()
