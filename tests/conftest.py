"""Fixtures for the whole suite. Those of the browser are in support/browser.py."""

import hypothesis
import pytest
from django.conf import settings
from django.contrib.auth.models import Group, User
from django.db import connection
from django.test import Client
from rest_framework.test import APIClient

from benchgrid.models import Token
from tests.support import network
from tests.support.environment import POSTGRES
from tests.support.site import ROOT, Site

pytest_plugins = ["tests.support.api", "tests.support.browser"]

# Seeded, and blind to how busy the machine is.
hypothesis.settings.register_profile(
    "benchgrid",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("benchgrid")


@pytest.fixture(scope="session", autouse=True)
def _test_environment():
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.WHITENOISE_AUTOREFRESH = True  # Else each test client lists every static file.
    with pytest.MonkeyPatch.context() as monkeypatch:
        network.block(monkeypatch)
        yield


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """SQLite in a file, not in memory, so that threads lock as they do in production."""
    if connection.vendor == "sqlite":
        connection.settings_dict["TEST"]["NAME"] = str(settings.HOME / "test.sqlite3")


@pytest.fixture(scope="session")
def shared():
    """The folder of reference material beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture
def api_with_scope(db):
    """`api_with_scope("read")` is an API client with a new token. It sends data as JSON."""

    def create(scope):
        secret = Token(name=f"test-{scope}", scope=scope).issue()
        return APIClient(headers={"Authorization": f"Bearer {secret}"})

    return create


@pytest.fixture
def read_api(api_with_scope):
    return api_with_scope("read")


@pytest.fixture
def results_api(api_with_scope):
    return api_with_scope("results")


@pytest.fixture
def write_api(api_with_scope):
    return api_with_scope("write")


@pytest.fixture
def user_with_role(db):
    """`user_with_role("viewers")` is the user `viewer`, and so on."""

    def create(role):
        user, _ = User.objects.get_or_create(username=role.removesuffix("s"), is_staff=True)
        user.groups.add(Group.objects.get(name=role))
        return user

    return create


@pytest.fixture
def client_with_role(user_with_role):
    """`client_with_role("editors")` is a test client with such a user's session."""

    def create(role):
        client = Client()
        client.force_login(user_with_role(role))
        return client

    return create


@pytest.fixture(scope="session")
def new_site(pytestconfig, tmp_path_factory):
    """Makes a Site on the kind of database under test. The caller closes it."""
    postgres = pytestconfig.stash.get(POSTGRES, None)
    return lambda: Site(
        tmp_path_factory.mktemp("site"), postgres.new_database() if postgres else ""
    )


@pytest.fixture
def site(new_site):
    """Runs real commands: `site.run("init", "--empty")`, `site.token()`, `site.serve()`."""
    site = new_site()
    yield site
    site.close()


@pytest.fixture
def server(site):
    """A real `serve` of `site`, with an empty catalog."""
    site.run("init", "--empty")
    return site.serve()
