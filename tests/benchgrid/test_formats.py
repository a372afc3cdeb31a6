"""What earlier versions wrote still opens. tools/write_format_fixtures.py adds a set."""

import gzip
import json
from pathlib import Path

import pytest

from tests.support.contents import exports, within
from tests.support.site import Site

pytestmark = pytest.mark.parametrize(
    "folder", sorted(Path(__file__).with_name("formats").iterdir()), ids=lambda folder: folder.name
)


def expected(folder):
    return json.loads((folder / "exports.json").read_text())


def test_a_database_migrates(folder, tmp_path):
    site = Site(tmp_path)
    site.home.mkdir()
    content = gzip.decompress((folder / "database.sqlite3.gz").read_bytes())
    (site.home / "benchgrid.sqlite3").write_bytes(content)
    site.run("init")
    assert within(site, exports) == expected(folder)


def test_a_backup_is_restored(folder, site):
    site.run("restore", folder / "backup.jsonl.gz")
    assert within(site, exports) == expected(folder)


def test_a_catalog_file_gives_the_same_runs(folder, site):
    runs = site.run("export_matrix", "--catalog", folder / "catalog.yaml").stdout
    assert runs == expected(folder)["matrix"]
