import shutil
import subprocess
import sys
import zipfile

import pytest
import requests

from tests.support.site import ROOT

PACKAGES = ["benchgrid", "benchmarks", "catalog"]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """The wheel's files. It is built from a copy, so that no earlier build leaks into it."""
    folder = tmp_path_factory.mktemp("wheel")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / "source" / package)
    for path in [ROOT / "pyproject.toml", *ROOT.glob("*.md")]:
        shutil.copy(path, folder / "source")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, "source"]
    done = subprocess.run(build, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "unpacked")
    return folder / "unpacked"


def files(root):
    paths = (path for package in PACKAGES for path in (root / package).rglob("*"))
    return {str(p.relative_to(root)) for p in paths if p.is_file() and "__pycache__" not in p.parts}


def test_the_wheel_holds_every_template_static_file_and_starter_file(unpacked):
    assert files(unpacked) == files(ROOT)


def test_the_wheel_serves_outside_the_checkout(unpacked, site):
    assert "benchgrid.cli:main" in next(unpacked.glob("*.dist-info/entry_points.txt")).read_text()
    site.program = [sys.executable, "-c", "from benchgrid.cli import main; main()"]
    site.env["PYTHONPATH"] = str(unpacked)
    server = site.serve()
    for path in ("/admin/login/", "/static/benchgrid/api_docs.js", "/favicon.ico"):
        assert requests.get(server.url + path, timeout=60).ok
    assert site.run("export_matrix", "--toolchain=iree").stdout.count("\n") >= 211
