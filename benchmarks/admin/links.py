"""The addresses of these pages."""

from typing import Any

from django.urls import reverse

from catalog.admin.pages import with_query


def url(view: str, *arguments: str, **query: Any) -> str:
    return with_query(reverse(f"benchmarks:{view}", args=arguments), **query)
