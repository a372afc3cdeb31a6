"""docs/api.md, followed with curl against a real server with the starter catalog."""

import os
import re
import shlex
import shutil
import subprocess

import pytest

from catalog.api.routes import KIND_OF_ROUTE
from tests.support.api import PREFIX, openapi
from tests.support.site import ROOT

PAGE = (ROOT / "docs/api.md").read_text()


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_examples_work(site):
    server = site.serve()
    command = f'benchgrid() {{ {shlex.join(site.program)} "$@"; }}\n'
    script = command + "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.S))
    run = subprocess.run(
        ["bash", "-ec", script],
        cwd=site.folder,
        env=os.environ | site.env | {"SERVER": server.url, "no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-1000:] + run.stderr
    assert run.stdout.endswith("304\n")
    assert len((site.folder / "runs.jsonl").read_text().splitlines()) == 211


def test_every_route_is_named():
    words = {path.removeprefix(PREFIX).partition("/")[0] for path in openapi()["paths"]}
    assert not [w for w in words if (f"`{w}`" if w in KIND_OF_ROUTE else f"{w}/") not in PAGE]
