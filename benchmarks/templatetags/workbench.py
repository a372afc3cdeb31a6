"""Small pieces of the workbench's pages, and the menu of every page."""

import re
from typing import Any

from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import mark_safe

from benchmarks.admin import links
from benchmarks.grid.sheets import LABELS

register = template.Library()

_MENU = {
    "What is measured": ("model", "input", "device"),
    "How": ("importconfig", "compileconfig", "executionconfig", "axis", "axisvalue"),
    "What is scheduled": ("suite", "rule", "durations"),
    "Toolchains": ("toolchain", "backend", "opcapability", "term"),
}


@register.simple_tag
def page_url(view: str, *arguments: str, **query: Any) -> str:
    return links.url(view, *arguments, **query)


@register.simple_tag
def chosen_url(chosen: Any, view: str) -> str:
    return str(chosen.url(view))


@register.simple_tag
def menu(apps: list[dict[str, Any]]) -> list[tuple[str, list[dict[str, Any]]]]:
    """The admin's lists that the user may see, by what they are for."""
    lists = {model["object_name"].lower(): model for app in apps for model in app["models"]}
    groups = [
        (title, [lists.pop(n) for n in names if n in lists]) for title, names in _MENU.items()
    ]
    return [(title, models) for title, models in (*groups, ("Access", [*lists.values()])) if models]


@register.filter
def breakable(name: str) -> str:
    """A long name, which may break at its punctuation, though not before a small number."""
    pieces = re.split(r"(?<=[-_,/\])])(?!\d\d?\b)|(?=[\[(]|\.\D)", name)
    return format_html_join(
        format_html("{}<wbr>", ""), "{}", ((piece,) for piece in pieces if piece)
    )


@register.filter
def with_code(sentence: str | None) -> str:
    """A sentence that commands also print, in which backticks enclose code."""
    return mark_safe(re.sub("`([^`]+)`", r"<code>\1</code>", escape(sentence or "")))


@register.simple_tag
def state(name: str, label: str = "") -> str:
    """The state of a run or a cell, with its mark."""
    badge = '<span class="state {0}"><span class="mark {0}">{1}</span></span>'
    return format_html(badge, name, label or LABELS.get(name, name))


@register.filter
def percent(share: float) -> str:
    """Rounded down, so that 100% means that nothing is missing."""
    return f"{int(share * 100 + 1e-9)}%"
