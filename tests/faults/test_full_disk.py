"""The database on a small file system of the test's own, which is then filled."""

import errno
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
import requests

from tests.support.catalogs import generated, small
from tests.support.environment import POSTGRES
from tests.support.serving import Api
from tests.support.site import Site
from tests.support.tables import tables_of


@pytest.fixture
def disk():
    with tempfile.TemporaryDirectory() as folder:
        command = ["mount", "-t", "tmpfs", "-o", "size=32m,mode=0700", "tmpfs", folder]
        if subprocess.run(command, capture_output=True).returncode:
            pytest.skip("mounting a tmpfs is not allowed")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture
def site(pytestconfig, disk, tmp_path):
    if (server := pytestconfig.stash.get(POSTGRES, None)) is None:
        site = Site(tmp_path)
        site.home.symlink_to(disk)
        yield site
        site.close()
        return
    shutil.chown(disk, server.user)
    with psycopg.connect(server.url(), autocommit=True) as database:
        set_autovacuum(database, "off")  # It would drop the cache of system tables at any moment.
        database.execute(f"CREATE TABLESPACE small LOCATION '{disk}'")
        database.execute("CREATE DATABASE cramped TABLESPACE small")
        site = Site(tmp_path, server.url("cramped"))
        yield site
        site.close()
        database.execute("DROP DATABASE cramped WITH (FORCE)")
        database.execute("DROP TABLESPACE small")
        set_autovacuum(database, "on")


def set_autovacuum(database, state):
    database.execute(f"ALTER SYSTEM SET autovacuum = {state}")
    database.execute("SELECT pg_reload_conf()")


def fill(disk):
    with pytest.raises(OSError) as failure:
        (disk / "ballast").write_bytes(bytes(32 * 2**20))
    assert failure.value.errno == errno.ENOSPC


def test_a_full_disk_refuses_writes_whole_until_there_is_room(site, disk):
    site.run("init", "--empty")
    api, large = Api(site.serve().url, site.token()), generated(models=1000, devices=1)
    (site.folder / "large.json").write_text(json.dumps(large))
    assert api.upload(small() | {"name": "generated"}).ok
    site.run("backup", backup := disk / "backup.gz")
    before, last_backup = tables_of(site), backup.read_bytes()
    fill(disk)

    refusal = api.upload(large)
    assert (refusal.status_code, "disk is full" in refusal.json()["detail"]) == (503, True)
    assert api.get("matrix/").json()["count"] == 5
    for arguments in (["import_catalog", "large.json"], ["backup", backup]):
        done = site.run(*arguments, check=False)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False)
        assert "disk is full" in done.stderr or "No space left" in done.stderr
    assert (tables_of(site), backup.read_bytes()) == (before, last_backup)

    (disk / "ballast").unlink()
    assert api.upload(large).ok
    assert api.get("models/").json()["count"] == 1002


def test_a_server_that_first_opens_its_database_on_a_full_disk_says_so(site, disk):
    site.run("init", "--empty")
    headers = site.token()
    api = Api(site.serve().url, headers)
    assert requests.get(f"{api.url}/favicon.ico", timeout=120).ok  # Started, with no query yet.
    for cache in disk.rglob("pg_internal.init"):
        cache.unlink()  # As a vacuum does. PostgreSQL's next session must write it again.
    fill(disk)

    refusal = api.upload(small())
    assert (refusal.status_code, "disk is full" in refusal.json()["detail"]) == (503, True)
    assert "disk is full" in site.run("snapshot", "first", check=False).stderr
    (disk / "ballast").unlink()
    assert api.upload(small()).ok
