"""Exports of a million runs, to readers that stall and from servers that die."""

import pytest
import requests

from tests.support.catalogs import generated
from tests.support.serving import Api


@pytest.fixture(scope="module")
def large(new_site):
    site = new_site()
    site.run("init", "--empty")
    site.headers = site.token()
    site.server = site.serve(BENCHGRID_THREADS="6", BENCHGRID_ADMIN_PASSWORD="secret")
    site.api = Api(site.server.url, site.headers)
    assert site.api.upload(generated(models=1000)).ok
    yield site
    site.close()


def test_stalled_readers_hold_up_neither_the_health_check_nor_the_admin_nor_edits(large):
    readers = [large.api.send("GET", "exports/jsonl/", stream=True) for _ in range(8)]
    assert [reader.status_code for reader in readers] == [200] * 5 + [503] * 3

    assert large.api.healthy()
    assert large.api.send("PATCH", "models/model-00001/", json={"entry": "other"}).ok
    with requests.Session() as browser:
        login = browser.get(f"{large.server.url}/admin/catalog/model/", timeout=120)
        form = {"username": "admin", "password": "secret"}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        assert "model-00001" in browser.post(login.url, form, timeout=120).text
    for reader in readers:
        reader.close()


def test_an_export_from_a_server_that_is_killed_ends_in_an_error(large):
    server = large.serve()
    readers = [
        Api(server.url, large.headers).get(f"exports/{name}/", stream=True)
        for name in ("jsonl", "csv")
    ]
    server.stop()
    for reader in readers:
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            _ = reader.content


def test_a_killed_command_leaves_the_last_export_in_place(large):
    (output := large.folder / "matrix.jsonl").write_text("the last one")
    process = large.start("export_matrix", "--output", output)
    while not any(draft.stat().st_size for draft in large.folder.glob(".*.part")):
        assert process.poll() is None
    process.kill()
    process.wait()
    assert output.read_text() == "the last one"
