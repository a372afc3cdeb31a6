import gzip
import json
import shutil
import subprocess
import sys

import pytest
import requests

from catalog.models import TABLE_OF_KIND
from tests.support import postgres
from tests.support.catalogs import generated
from tests.support.contents import exports, fill, within
from tests.support.site import ROOT, Site
from tests.support.tables import connect, tables_of

LATER_VERSION = f"""
import sys
sys.path[:0] = [{str(ROOT)!r}, "."]
from benchgrid import cli, settings
settings.MIGRATION_MODULES = {{"benchgrid": "later_migrations"}}
cli.main()
"""
LATER_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("benchgrid", {last!r})]
    operations = [
        migrations.RenameField("token", "name", "label"),
        migrations.CreateModel("Note", [("text", models.TextField(primary_key=True))]),
        migrations.RunSQL("INSERT INTO benchgrid_note SELECT label FROM benchgrid_token"),
    ]
"""


@pytest.fixture(scope="module")
def original(new_site):
    site = new_site()
    site.secret = within(site, fill)
    site.backup = site.folder / "backup.jsonl.gz"
    site.run("backup", site.backup)
    yield site
    site.close()


@pytest.fixture
def of_the_other_kind(original, tmp_path):
    if original.env["DATABASE_URL"]:
        site, server = Site(tmp_path), None
    elif postgres.programs():
        site = Site(tmp_path, (server := postgres.Postgres()).new_database())
    else:
        pytest.skip("PostgreSQL is not installed")
    yield site
    site.close()
    if server:
        server.remove()


def data_of(site):
    return {name: rows for name, rows in tables_of(site).items() if name != "django_migrations"}


def test_everything_survives_a_trip_through_the_other_database(original, of_the_other_kind, site):
    there = of_the_other_kind
    there.run("restore", original.backup)
    assert within(there, exports) == within(original, exports)

    piped = there.run("backup", "-", text=False).stdout
    site.run("restore", "-", input=piped, text=False)

    def without_json(tables):  # PostgreSQL respells it. The exports show that it means the same.
        entries = {table._meta.db_table for table in TABLE_OF_KIND.values()}
        assert all(tables[name] for name in entries)
        return {name: len(rows) if name in entries else rows for name, rows in tables.items()}

    assert without_json(data_of(site)) == without_json(data_of(original))
    assert within(site, exports) == within(original, exports)


def test_a_restored_site_takes_its_old_token_and_new_writes(original, site):
    site.run("init", "--empty")
    site.run("restore", original.backup)
    api, headers = f"{site.serve().url}/api/v1", {"Authorization": f"Bearer {original.secret}"}

    options = {"headers": headers, "timeout": 60}
    assert requests.patch(f"{api}/models/vision/", json={"entry": "new"}, **options).ok
    assert requests.post(f"{api}/snapshots/", json={"name": "third"}, **options).ok
    assert requests.get(f"{api}/models/", **options).json()["count"] == 2  # And no starter.


def test_only_its_owner_can_read_a_backup(original):
    assert original.backup.stat().st_mode & 0o777 == 0o600


def test_data_is_replaced_only_when_forced_and_only_by_a_whole_backup(original, site):
    site.run("init", "--empty")
    site.token()
    with connect(site) as database:
        database.execute("CREATE TABLE of_another_program AS SELECT 1 AS kept")
    before, whole = tables_of(site), original.backup.read_bytes()
    assert "add --force" in site.run("restore", original.backup, check=False).stderr

    newer = gzip.decompress(whole).replace(b"0001_initial", b"0099_future", 1)
    for content, message in {
        whole[:-4]: "is cut off",
        whole[:-8] + bytes(8): "is damaged",
        b"models: []": "was not written by `backup`",
        gzip.compress(newer): "is from a newer Benchgrid",
    }.items():
        refusal = site.run("restore", "-", "--force", input=content, text=False, check=False)
        assert (refusal.returncode, refusal.stderr.count(b"\n")) == (1, 1), refusal.stderr
        assert message in refusal.stderr.decode()
    assert tables_of(site) == before

    restored = json.loads(site.run("restore", original.backup, "--force", "--json").stdout)
    header = json.loads(gzip.decompress(whole).splitlines()[0])
    assert restored["time"][:19] == header["time"][:19]
    assert data_of(site) == data_of(original) | {"of_another_program": [(1,)]}


def test_a_later_version_migrates_a_backup_and_carries_its_own_new_tables(original, site):
    folder = shutil.copytree(ROOT / "benchgrid/migrations", site.folder / "later_migrations")
    last = max(folder.glob("0*.py")).stem
    (folder / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))
    site.program = [sys.executable, "-c", LATER_VERSION]

    site.run("restore", original.backup)
    site.run("backup", "later.jsonl.gz")
    site.run("restore", "later.jsonl.gz", "--force")

    assert tables_of(site)["benchgrid_note"] == [("sync",)]


def test_a_backup_shows_one_moment_and_holds_up_no_writer(site):
    site.run("init", "--empty")
    (site.folder / "large.json").write_text(json.dumps(generated(models=3000, devices=1)))
    site.run("import_catalog", "large.json")

    # The pipe fills while the history is being written, before the models and revisions are read.
    backup = site.start("backup", "-", text=False, bufsize=0, stderr=subprocess.DEVNULL)
    start = backup.stdout.read(100)
    (site.folder / "late.json").write_text('{"models": [{"name": "late", "format": "onnx"}]}')
    site.run("import_catalog", "late.json")
    assert backup.poll() is None

    content = gzip.decompress(start + backup.stdout.read())
    assert b"model-02999" in content
    assert b'"late"' not in content
