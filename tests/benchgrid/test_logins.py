from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

HERE, ELSEWHERE = "127.0.0.2", "127.0.0.3"


@pytest.fixture(autouse=True)
def users(user_with_role):
    for role in ("viewers", "editors"):
        user = user_with_role(role)
        user.set_password("right")
        user.save()


def log_in(name, password, address=HERE, **meta):
    form = {"username": name, "password": password}
    return Client().post("/admin/login/", form, REMOTE_ADDR=address, **meta).status_code


def test_guessing_locks_one_user_at_one_address_for_a_while():
    assert [log_in("viewer", "wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert log_in("viewer", "right") == 429
    assert log_in("editor", "right") == 302
    assert log_in("viewer", "right", ELSEWHERE) == 302

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert log_in("viewer", "right") == 302


def test_behind_a_proxy_the_address_is_the_one_that_the_proxy_saw(settings):
    settings.PROXY_COUNT = 1
    for claim in range(5):
        log_in("viewer", "wrong", "127.0.0.1", HTTP_X_FORWARDED_FOR=f"127.1.1.{claim}, {HERE}")
    assert log_in("viewer", "right", "127.0.0.1", HTTP_X_FORWARDED_FOR=HERE) == 429
    assert log_in("viewer", "right", "127.0.0.1", HTTP_X_FORWARDED_FOR=ELSEWHERE) == 302


def test_without_a_proxy_a_forwarded_address_counts_for_nothing():
    for claim in range(5):
        log_in("viewer", "wrong", HTTP_X_FORWARDED_FOR=f"127.1.1.{claim}")
    assert log_in("viewer", "right") == 429


@pytest.mark.parametrize("name", ["x" * 1000, "a\0b"])
def test_an_impossible_name_is_a_failed_login(name):
    assert log_in(name, "wrong") == 200
