"""docs/deployment.md, followed: two servers on PostgreSQL behind the nginx that it configures."""

import pytest
import requests

from tests.support import postgres
from tests.support.proxy import PASSWORD, behind_nginx
from tests.support.site import Site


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
def proxied(site):
    """The public URL, and a client that trusts its certificate."""
    with behind_nginx(site) as (url, certificate), requests.Session() as client:
        client.trust_env, client.verify = False, certificate
        yield url, client


def test_one_login_holds_on_both_servers_behind_tls(proxied):
    url, client = proxied
    login = client.get(url)
    form = {
        "username": "admin",
        "password": PASSWORD,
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
