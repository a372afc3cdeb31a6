"""JSON in and out."""

import codecs
from collections.abc import Iterable
from typing import IO, Any

import orjson
from rest_framework.exceptions import NotAcceptable, ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

from catalog.files.syntax import MAX_VALUES

MAX_DEPTH = 64
_CONTAINERS = frozenset({dict, list})


class Parser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: Any = None, parser_context: Any = None) -> Any:
        body = stream.read().removeprefix(codecs.BOM_UTF8)
        if sum(map(body.count, b",[{")) > MAX_VALUES:
            raise ParseError(f"The body has more than the limit of {MAX_VALUES:,} values.")
        try:
            value = orjson.loads(body)
        except orjson.JSONDecodeError as error:
            raise ParseError(f"The body is not valid JSON: {error}") from None
        level = [value] if type(value) in _CONTAINERS else []
        for _ in range(MAX_DEPTH):
            level = [
                child
                for node in level
                for child in (node.values() if type(node) is dict else node)
                if type(child) in _CONTAINERS
            ]
        if level:
            raise ParseError(f"The body is nested deeper than the limit of {MAX_DEPTH} levels.")
        return value


class Renderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None
    ) -> bytes:
        if data is None:
            return b""
        options = orjson.OPT_NON_STR_KEYS | orjson.OPT_UTC_Z
        return orjson.dumps(data, default=JSONEncoder().default, option=options)


class Negotiation(DefaultContentNegotiation):
    """Never 406: an export's format is in its route, whatever the client says it accepts."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        try:
            return super().select_renderer(request, renderers, format_suffix)
        except NotAcceptable:
            first = next(iter(renderers))
            return first, first.media_type
