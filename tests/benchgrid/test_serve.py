import sys
import time

import pytest
import requests

from tests.support.site import ROOT

WITH_PROBES = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from benchgrid import cli, settings
settings.ROOT_URLCONF = "tests.support.probes"
cli.main()
"""


@pytest.fixture(scope="module")
def served(new_site):
    site = new_site()
    site.program = [sys.executable, "-c", WITH_PROBES]
    site.run("init", "--empty")
    yield site, site.serve(BENCHGRID_THREADS="6")
    site.close()


def get(url, **options):
    return requests.get(url, timeout=60, **options)


def test_the_printed_password_opens_the_admin_and_the_api_browser(served, page):
    _, server = served
    page.goto(server.url)
    page.fill("#id_username", "admin")
    page.fill("#id_password", server.password)
    page.click("[type=submit]")
    page.click(".site-menu summary")
    page.get_by_role("link", name="Tokens").first.wait_for()

    page.goto(f"{server.url}/api/v1/docs/")
    page.get_by_role("heading", name="Benchgrid").wait_for()


def test_a_second_start_shows_no_password_and_stops_cleanly(served):
    site, _ = served
    again = site.serve()
    assert again.password is None
    assert get(f"{again.url}/healthz").json() == {"status": "ok"}
    again.process.terminate()
    assert again.process.wait(60) == 0


def test_static_files_are_served_and_debug_is_off(served):
    _, server = served
    assert get(f"{server.url}/static/admin/css/base.css").ok
    missing = get(f"{server.url}/nowhere")
    assert (missing.status_code, "URLconf" in missing.text) == (404, False)


def test_a_foreign_host_name_gets_only_the_health_check(served):
    _, server = served
    headers = {"Host": "other.invalid"}
    assert "BENCHGRID_ALLOWED_HOSTS" in get(f"{server.url}/admin/", headers=headers).text
    assert get(f"{server.url}/healthz", headers=headers).ok


def test_a_client_can_tell_a_download_that_was_cut_off(served):
    _, server = served
    with pytest.raises(requests.exceptions.ChunkedEncodingError):
        get(f"{server.url}/api/broken/")


def test_slow_readers_block_neither_the_health_check_nor_the_admin(served):
    _, server = served
    readers = [get(f"{server.url}/api/endless/", stream=True) for _ in range(8)]
    assert [reader.status_code for reader in readers] == [200] * 5 + [503] * 3
    assert get(f"{server.url}/healthz").ok
    assert get(f"{server.url}/admin/login/").ok

    for reader in readers:
        reader.close()
    deadline = time.monotonic() + 30
    while not (reader := get(f"{server.url}/api/endless/", stream=True)).ok:
        assert time.monotonic() < deadline
    reader.close()


def test_a_chunked_upload_is_refused_and_not_read_as_empty(served):
    _, server = served
    response = requests.post(f"{server.url}/api/echo/read/", data=iter([b"{}"]), timeout=60)
    assert response.status_code == 411
