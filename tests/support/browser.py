"""The system's Chromium, driven by Playwright.

Whatever leads to another page goes through `press`, `follow` or `send_key`, which wait until that
page has its scripts and styles. What a script changes is checked with `expect`, which tries again.
"""

import os
import shutil
import threading
from urllib.parse import urlsplit

import pytest
import requests

NAMES = ["chromium", "chromium-browser", "google-chrome"]
PATIENCE_SECONDS = 120
"""Only a failing test waits this long, so it is set for the most loaded machine."""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        pytest.skip("Chromium is not installed")
    with pytest.MonkeyPatch.context() as monkeypatch, sync_playwright() as playwright:
        # Playwright keeps an event loop running in the thread that uses the database.
        monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        expect.set_options(timeout=PATIENCE_SECONDS * 1000)
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A page that fails its test on a console error, or a request beyond loopback.

    A test that expects an error, such as a 403, checks and clears `page.errors`.
    """
    context = browser.new_context(viewport={"width": 1400, "height": 900}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    page = context.new_page()
    page.errors = errors = []

    def block(route):
        errors.append(f"A request left loopback: {route.request.url}")
        route.abort()

    context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", "localhost"), block)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield page
    context.close()
    assert not errors


@pytest.fixture
def drained_server(live_server, transactional_db):
    """`live_server`, which finishes what a closed page had asked before the tables are emptied."""
    yield live_server
    # Connections are accepted in order, so each earlier one has its thread after this.
    requests.get(f"{live_server.url}/healthz", timeout=PATIENCE_SECONDS).close()
    for thread in threading.enumerate():
        if "process_request_thread" in thread.name:
            thread.join(PATIENCE_SECONDS)


@pytest.fixture
def log_in(drained_server, page, client, user_with_role):
    """`log_in(role)` gives the page a session on `live_server`, and its URL as `page.site`."""

    def log_in(role="administrators"):
        client.force_login(user_with_role(role))
        session = {"name": "sessionid", "value": client.cookies["sessionid"].value}
        page.context.add_cookies([session | {"url": drained_server.url}])
        page.site = drained_server.url
        return page

    return log_in


def press(page, label, role="button"):
    """Click the one button or link with this label, and wait for the page that it leads to."""
    follow(page.get_by_role(role, name=label, exact=True))


def follow(target):
    with target.page.expect_navigation():
        target.click()


def send_key(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)
