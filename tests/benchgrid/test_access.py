import re

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.permissions import HasScope, Scope
from tests.support.routes import routes

METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
FOR_ADMINISTRATORS = ("/admin/auth/", "/admin/benchgrid/")


def test_nobody_gets_past_the_login(client, db):
    for path, _ in routes():
        for method in METHODS:
            response = client.generic(method, path)
            if path == "/admin/login/":
                continue
            if path.startswith("/api/"):
                assert response.status_code == 401, (method, path)
            else:
                assert response.status_code == 302, (method, path)
                assert re.match(r"/admin/(login/|$)", response.url), (method, path)


def test_a_user_without_a_role_sees_nothing(client, db):
    client.force_login(User.objects.create(username="new", is_staff=True))
    for path, _ in routes():
        if path != "/admin/login/":
            assert client.get(path).status_code in (302, 403), path


@pytest.mark.parametrize("role", ["viewers", "editors", "administrators"])
def test_each_role_reads_what_it_may(client_with_role, role):
    client = client_with_role(role)
    for path, _ in routes():
        status = client.get(path).status_code
        assert status < 500, path
        if path.startswith("/api/"):
            assert status not in (401, 403), path
        elif path.startswith(FOR_ADMINISTRATORS):
            assert (status != 403) if role == "administrators" else (status != 200), path


def test_a_viewer_writes_nothing_through_any_route(client_with_role):
    client = client_with_role("viewers")
    for path, _ in routes():
        if path != "/admin/logout/":
            with CaptureQueriesContext(connection) as queries:
                client.post(path, {"name": "new", "post": "yes"})
            assert not [q for q in queries if re.match("INSERT|UPDATE|DELETE", q["sql"])], path


def test_every_api_view_asks_for_a_scope(read_api):
    for path, view in routes():
        if path.startswith("/api/"):
            assert HasScope in view.initkwargs.get(
                "permission_classes", view.cls.permission_classes
            )
            for method in ("PUT", "PATCH", "DELETE"):
                assert read_api.generic(method, path).status_code == 403, (method, path)


@pytest.mark.urls("tests.support.probes")
@pytest.mark.parametrize(
    ("holder", "allowed"),
    [
        ("read", ["read"]),
        ("results", ["read", "results"]),
        ("write", ["read", "results", "write"]),
        ("viewers", ["read"]),
        ("editors", ["read", "results", "write"]),
        ("administrators", ["read", "results", "write"]),
    ],
)
def test_tokens_and_roles_post_within_their_scope(
    api_with_scope, client_with_role, holder, allowed
):
    client = api_with_scope(holder) if holder in Scope.values else client_with_role(holder)
    replies = {scope: client.generic("POST", f"/api/echo/{scope}/") for scope in Scope.values}
    assert [scope for scope, reply in replies.items() if reply.status_code == 200] == allowed
    assert (client.delete("/api/echo/read/").status_code == 200) == ("write" in allowed)


@pytest.mark.urls("tests.support.probes")
def test_history_can_name_the_user_or_the_token(write_api, client_with_role):
    assert write_api.post("/api/echo/write/").json()["actor"] == "token test-write"
    editor = client_with_role("editors")
    assert editor.generic("POST", "/api/echo/write/").json()["actor"] == "editor"


def test_migrating_puts_the_groups_back_in_step(transactional_db):
    viewers = Group.objects.get(name="viewers")
    before = set(viewers.permissions.all())
    viewers.permissions.set(Permission.objects.filter(codename="add_user"))
    Group.objects.filter(name="editors").delete()

    call_command("migrate", verbosity=0)

    assert set(viewers.permissions.all()) == before
    assert Group.objects.get(name="editors").permissions.filter(codename="write").exists()
    assert (
        Group.objects.get(name="administrators").permissions.count() == Permission.objects.count()
    )


def test_a_user_added_in_the_admin_can_log_in(client_with_role, client):
    password = "a long and odd phrase"
    form = {"username": "ada", "password1": password, "password2": password}
    viewers = Group.objects.get(name="viewers")
    client_with_role("administrators").post("/admin/auth/user/add/", form | {"groups": viewers.pk})

    client.post("/admin/login/", {"username": "ada", "password": password})

    assert client.get("/admin/").status_code == 200
