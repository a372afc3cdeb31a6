"""Write tests/benchgrid/formats/: a database, a backup and a catalog file, with their exports.

They stand for what users hold, so run this only for a new set, never to make a test pass:

    python tools/write_format_fixtures.py 1
"""

import gzip
import json
import os
import sys
import tempfile
from pathlib import Path

import django

ROOT = Path(__file__).parents[1]


def write(folder: Path) -> None:
    from tests.support.contents import exports, fill, within
    from tests.support.site import Site
    from tests.support.tables import connect

    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        within(site, fill)
        site.run("backup", folder / "backup.jsonl.gz")
        site.run("export_catalog", "--output", folder / "catalog.yaml")
        (folder / "exports.json").write_text(json.dumps(within(site, exports), indent=2) + "\n")
        with connect(site) as database:
            database.execute("VACUUM INTO ?", [str(copy := site.folder / "copy")])
        (folder / "database.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.path.insert(0, str(ROOT))
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchgrid.settings"
    django.setup()
    write(ROOT / "tests/benchgrid/formats" / sys.argv[1])
