"""The system's Chromium, driven by Playwright."""

import os
import shutil
from urllib.parse import urlsplit

import pytest

NAMES = ["chromium", "chromium-browser", "google-chrome"]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        pytest.skip("Chromium is not installed")
    with pytest.MonkeyPatch.context() as monkeypatch, sync_playwright() as playwright:
        # Playwright keeps an event loop running in the thread that uses the database.
        monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A page that fails its test on a console error, or a request beyond loopback.

    A test that expects an error, such as a 403, checks and clears `page.errors`.
    """
    context = browser.new_context(viewport={"width": 1400, "height": 900})
    context.set_default_timeout(20_000)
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
def log_in(page, live_server, client, user_with_role):
    """`log_in(role)` gives the page a session on `live_server`, and its URL as `page.site`."""

    def log_in(role="administrators"):
        client.force_login(user_with_role(role))
        session = {"name": "sessionid", "value": client.cookies["sessionid"].value}
        page.context.add_cookies([session | {"url": live_server.url}])
        page.site = live_server.url
        return page

    return log_in
