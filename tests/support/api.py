"""An API client that checks each reply against the OpenAPI schema."""

import re
from functools import cache
from urllib.parse import quote

import jsonschema
import orjson
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from drf_spectacular.generators import SchemaGenerator
from rest_framework.test import APIClient

from benchgrid.models import Token

PREFIX = "/api/v1/"


@cache
def openapi():
    return SchemaGenerator().get_schema(public=True)


def at(*parts):
    """The route of these parts, each of which may be any text."""
    return "".join(f"{quote(part)}/" for part in parts)


def body_of(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


class CheckedClient(APIClient):
    """Takes routes below /api/v1/."""

    def generic(self, method, path, *args, **kwargs):
        path = path if path.startswith(("/", "http")) else PREFIX + path
        response = super().generic(method, path, *args, **kwargs)
        if method != "HEAD" and response.status_code != 405:
            _check(method, response)
        return response

    def upload(self, path, files, **fields):
        """Send `files`, a map of name to bytes."""
        form = {"file": [SimpleUploadedFile(name, content) for name, content in files.items()]}
        return self.post(path, form | fields, format="multipart")


@pytest.fixture
def api(db):
    """A CheckedClient that may write."""
    secret = Token(name="checked", scope="write").issue()
    return CheckedClient(headers={"Authorization": f"Bearer {secret}"})


def _check(method, response):
    path = "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", response.resolver_match.route)
    replies = openapi()["paths"][path][method.lower()]["responses"]
    status = str(response.status_code)
    content = (replies.get(status) or replies[f"{status[0]}XX"]).get("content")
    if not content:
        assert not response.content
        return
    media_type = response["Content-Type"].partition(";")[0]
    schema = content[media_type]["schema"]
    if media_type == "application/json" and not response.streaming:
        validator = jsonschema.Draft202012Validator(
            schema | {"components": openapi()["components"]}
        )
        validator.validate(orjson.loads(response.content))
