"""PostgreSQL going away under a server, whichever database the suite is on."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support import postgres
from tests.support.catalogs import small
from tests.support.serving import Api
from tests.support.site import Site
from tests.support.tables import connect


@pytest.fixture
def site(tmp_path):
    if not postgres.programs():
        pytest.skip("PostgreSQL is not installed")
    server = postgres.Postgres()
    site = Site(tmp_path, server.new_database())
    site.database = server
    yield site
    site.close()
    server.remove()


def test_a_restart_in_the_middle_of_an_import_loses_only_that_import(site):
    site.run("init", "--empty")
    api = Api(site.serve().url, site.token())

    with ThreadPoolExecutor(1) as pool, connect(site) as blocker:
        blocker.execute("BEGIN")
        blocker.execute("LOCK catalog_change")  # An import writes it last.
        sending = pool.submit(api.upload, small())
        waiting = "SELECT pid FROM pg_locks WHERE NOT granted"
        while not (importer := blocker.execute(waiting).fetchone()):
            assert not sending.done()
            time.sleep(0.02)
        # A shutdown ends the sessions in any order, and ours must not go first.
        with psycopg.connect(site.database.url()) as other:
            other.execute("SELECT pg_terminate_backend(%s, 60000)", importer)
        site.database.stop()
        refusal = sending.result()
        blocker.close()

    assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "5")
    assert "database is unavailable" in refusal.json()["detail"]
    assert not api.healthy()
    failure = site.run("export_matrix", check=False).stderr
    assert failure.startswith("Error: The database failed"), failure

    site.database.start()
    assert api.get("models/").json()["count"] == 0
    assert api.upload(small()).ok
    assert api.get("matrix/").json()["count"] == 5
