"""Two servers behind the nginx that docs/deployment.md configures."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.support.postgres import free_port
from tests.support.site import ROOT

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
PASSWORD = "chosen by the operator"


@contextmanager
def behind_nginx(site, **env):
    """Gives the public URL, and its certificate's path."""
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("nginx or openssl is not installed")
    public, first, second = (free_port() for _ in range(3))
    site.env |= {"BENCHGRID_URL": f"https://localhost:{public}", "BENCHGRID_SECRET_KEY": "k" * 50}
    site.serve(first, BENCHGRID_ADMIN_PASSWORD=PASSWORD, **env)
    site.serve(second, BENCHGRID_HOME=str(site.folder / "second"), **env)
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(f"{request} {names}".split(), cwd=site.folder, check=True, capture_output=True)

    config = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)[1]
    for documented, local in {
        "listen 443": f"listen 127.0.0.1:{public}",
        "app1:8000": f"127.0.0.1:{first}",
        "app2:8000": f"127.0.0.1:{second}",
        "/etc/benchgrid": str(site.folder),
    }.items():
        assert documented in config
        config = config.replace(documented, local)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (site.folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; error_log stderr; events {}\n"
        f"http {{ access_log off; {folders}\n{config} }}"
    )
    with subprocess.Popen([NGINX, "-p", site.folder, "-c", "nginx.conf"]) as nginx:
        try:
            _wait_for_port(public, nginx)
            yield site.env["BENCHGRID_URL"], str(site.folder / "cert.pem")
        finally:
            nginx.terminate()


def _wait_for_port(port, process):
    while True:
        assert process.poll() is None
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            time.sleep(0.05)
