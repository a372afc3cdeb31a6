"""The site's routes, from its URL configuration, so that none can be forgotten."""

import re
import uuid

from django.contrib.admindocs.views import simplify_regex
from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix=""):
    """Every route as (a path that reaches it, its view)."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        text = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, text)
        else:
            path = re.sub(r"<uuid:\w+>", str(uuid.UUID(int=1)), simplify_regex(text))
            yield re.sub(r"<[^>]+>", "1", path.replace("<app_label>", "auth")), pattern.callback
