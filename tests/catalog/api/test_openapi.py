import re

import pytest
from django.core.management import call_command

from tests.support.api import openapi


def operations():
    for path, methods in openapi()["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    from drf_spectacular.management.commands.spectacular import Command

    call_command(Command(), "--validate", "--fail-on-warn", file=tmp_path / "openapi.yaml")
    assert "/api/v1/models/{name}/" in (tmp_path / "openapi.yaml").read_text()


def test_every_operation_says_what_it_does_takes_and_gives():
    for method, path, operation in operations():
        declared = {p["name"] for p in operation.get("parameters", ()) if p["in"] == "path"}
        assert declared == set(re.findall(r"{(\w+)}", path)), (method, path)
        assert operation.get("summary"), (method, path)
        assert any(status.startswith("2") for status in operation["responses"]), (method, path)


@pytest.mark.parametrize("name", ["colour", "catalog"])
def test_every_route_refuses_an_unknown_parameter(write_api, name):
    routes = [(method, re.sub(r"{\w+}", "1", path)) for method, path, _ in operations()]
    for method, path in [*routes, ("GET", "/api/v1/schema/"), ("GET", "/api/v1/docs/")]:
        response = write_api.generic(method, f"{path}?{name}=lab.yaml")
        assert response.status_code == 400, (method, path)
        assert f"{name}: unknown query parameter" in response.text, (method, path)


def test_every_list_answers_on_an_empty_database(api):
    for method, path, operation in operations():
        if method == "GET" and not any(p["required"] for p in operation.get("parameters", ())):
            assert api.get(path).status_code == 200, path


def test_a_write_without_the_last_slash_is_not_turned_into_a_read(write_api):
    response = write_api.post("/api/v1/inputs", {"name": "zeros"})
    assert (response.status_code, response["Location"]) == (308, "/api/v1/inputs/")
