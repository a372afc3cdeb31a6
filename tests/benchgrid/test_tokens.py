import json
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone
from rest_framework.test import APIClient

from benchgrid.models import Token

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.support.probes")]


def create(*arguments):
    out = StringIO()
    call_command("create_token", *arguments, stdout=out)
    assert re.fullmatch(r"bg_\w+\n", out.getvalue())
    return out.getvalue().strip()


def call(secret, method="GET"):
    return APIClient().generic(method, "/api/echo/write/", HTTP_AUTHORIZATION=f"Bearer {secret}")


@pytest.mark.parametrize(
    ("flags", "scope"),
    [
        ([], "read"),
        (["--write"], "write"),
        (["--results"], "results"),
        (["--scope=WRITE"], "write"),
    ],
)
def test_a_token_is_read_only_unless_asked(flags, scope):
    assert call(create("ci", *flags)).status_code == 200
    assert Token.objects.get().scope == scope


def test_the_secret_is_not_stored():
    secret = create("ci")
    assert secret[11:] not in str(Token.objects.values().get())


@pytest.mark.parametrize("secret", ["", "bg_wrong", "é", "a b"])
def test_an_unknown_token_is_refused(secret):
    create("ci")
    response = call(secret)
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_token_expires():
    secret = create("ci", "--days=1")
    assert call(secret).status_code == 200
    Token.objects.update(expires_at=Token.objects.get().expires_at - timedelta(days=1))
    assert call(secret).json() == {"detail": "The token is expired."}


def test_revoking_one_token_leaves_the_others(capsys):
    first, second = create("first"), create("second")
    call_command("revoke_token", first[:11], "--json")
    assert json.loads(capsys.readouterr().out) == {"revoked": 1}
    assert call(first).json() == {"detail": "The token is revoked."}
    assert call(second).status_code == 200
    with pytest.raises(CommandError, match="Did you mean 'second'"):
        call_command("revoke_token", "secnod")


def test_a_token_does_no_more_than_its_owner(user_with_role):
    owner = user_with_role("viewers")
    secret = create("mine", "--write", "--user", owner.username)
    assert (call(secret).status_code, call(secret, "POST").status_code) == (200, 403)
    owner.is_active = False
    owner.save()
    assert call(secret).status_code == 401


@pytest.mark.parametrize(
    "arguments", [[" "], ["x" * 101], ["a\nb"], ["ci", "--days=0"], ["ci", "--user=nobody"]]
)
def test_bad_arguments_create_nothing(arguments):
    with pytest.raises(CommandError):
        create(*arguments)
    assert not Token.objects.exists()


def test_use_is_recorded_without_a_write_on_every_request(django_assert_num_queries):
    secret = create("ci")
    call(secret)
    assert timezone.now() - Token.objects.get().last_used_at < timedelta(minutes=1)
    with django_assert_num_queries(1):
        call(secret)


@pytest.mark.django_db(transaction=True)
def test_a_read_does_not_wait_for_a_writer_to_record_its_use():
    secret = create("ci")
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
            writer.execute("BEGIN IMMEDIATE")
            assert call(secret).status_code == 200
        assert Token.objects.get().last_used_at is None
    call(secret)
    assert Token.objects.get().last_used_at


def test_the_admin_shows_the_secret_once_and_revokes(client_with_role):
    client = client_with_role("administrators")
    page = client.post("/admin/benchgrid/token/add/", {"name": "<b>ci", "scope": "results"}).text
    secret = re.search(r"bg_\w+", page)[0]
    token = Token.objects.get()
    assert "<b>ci" not in page
    assert secret not in client.get(f"/admin/benchgrid/token/{token.pk}/change/").text
    assert call(secret).status_code == 200

    client.post("/admin/benchgrid/token/", {"action": "revoke", "_selected_action": token.pk})
    assert call(secret).status_code == 401
