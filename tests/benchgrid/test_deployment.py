"""docs/deployment.md, followed: two servers on PostgreSQL behind the nginx that it configures."""

import os
import re
import shutil
import socket
import subprocess
import time

import pytest
import requests

from tests.support import postgres
from tests.support.site import ROOT, Site

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture
def database():
    if not postgres.programs():
        pytest.skip("PostgreSQL is not installed")
    server = postgres.Postgres()
    yield server
    server.remove()


@pytest.fixture
def site(tmp_path, database):
    site = Site(tmp_path, database.new_database())
    site.run("init", "--empty")
    yield site
    site.close()


@pytest.fixture
def proxied(site, tmp_path):
    """The public URL, and a client that trusts its certificate."""
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("nginx or openssl is not installed")
    public, first, second = (postgres.free_port() for _ in range(3))
    site.env |= {"BENCHGRID_URL": f"https://localhost:{public}", "BENCHGRID_SECRET_KEY": "k" * 50}
    site.serve(first, BENCHGRID_ADMIN_PASSWORD="chosen by the operator")
    site.serve(second, BENCHGRID_HOME=str(tmp_path / "second"))
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(f"{request} {names}".split(), cwd=tmp_path, check=True, capture_output=True)

    config = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)[1]
    for documented, local in {
        "listen 443": f"listen 127.0.0.1:{public}",
        "app1:8000": f"127.0.0.1:{first}",
        "app2:8000": f"127.0.0.1:{second}",
        "/etc/benchgrid": str(tmp_path),
    }.items():
        assert documented in config
        config = config.replace(documented, local)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; error_log stderr; events {}\n"
        f"http {{ access_log off; {folders}\n{config} }}"
    )
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
        try:
            wait_for_port(public, nginx)
            with requests.Session() as client:
                client.trust_env, client.verify = False, str(tmp_path / "cert.pem")
                yield site.env["BENCHGRID_URL"], client
        finally:
            nginx.terminate()


def wait_for_port(port, process):
    while True:
        assert process.poll() is None
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            time.sleep(0.05)


def test_one_login_holds_on_both_servers_behind_tls(proxied):
    url, client = proxied
    login = client.get(url)
    form = {
        "username": "admin",
        "password": "chosen by the operator",
        "csrfmiddlewaretoken": client.cookies["csrftoken"],
    }
    client.post(login.url, form, headers={"Origin": url})

    replies = [client.get(f"{url}/admin/", allow_redirects=False) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200] * 4
    assert "Strict-Transport-Security" in replies[0].headers
    assert all(cookie.secure for cookie in client.cookies)


def test_the_server_outlives_a_restart_of_postgresql(site, database):
    headers, server = site.token("read"), site.serve()

    def statuses():
        paths = ["/healthz", "/api/v1/docs/", "/admin/"]
        options = {"headers": headers, "cookies": {"sessionid": "x" * 32}, "timeout": 60}
        return [requests.get(server.url + path, **options).status_code for path in paths]

    assert statuses() == [200, 200, 200]
    database.stop()
    assert statuses() == [503, 503, 503]
    database.start()
    assert statuses() == [200, 200, 200]
