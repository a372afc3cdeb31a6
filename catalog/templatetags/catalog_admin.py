"""Small pieces of the catalog's pages, and documents and their differences as HTML."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join

from catalog.admin import pages
from catalog.admin.forms import markup
from catalog.admin.paging import Paged
from catalog.core.entries import Entry
from catalog.files.writing import dump

register = template.Library()
register.filter("control", markup.html)
register.filter("notes", markup.notes)

_WORDS_SHOWN = 12
_LINES_SHOWN = 60
_LINES_COMPARED = 2000


@register.filter
def entry_url(entry: Entry, view: str = "change") -> str:
    return pages.entry_url(entry, view)


@register.simple_tag
def kind_url(admin: Any, view: str = "changelist") -> str:
    return pages.kind_url(admin.kind, view)


@register.simple_tag
def kept_note(request: HttpRequest) -> str:
    """Carries what was typed on a preview through the form, to the next preview."""
    note = request.POST.get("_note")
    return format_html('<input type="hidden" name="_note" value="{}">', note) if note else ""


@register.filter
def pager(page: Paged) -> str:
    return render_to_string("catalog/pager.html", {"page": page}) if page.has_other_pages() else ""


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def brief(cell: int | Sequence[str]) -> str:
    """A list's cell: a number, or the first words, which the page cuts to two lines."""
    if isinstance(cell, int):
        return f"{cell:,}"
    words = [word[:300] for word in cell[:_WORDS_SHOWN]]
    if flags := any(word.startswith("-") for word in words):
        words = [" ".join(words)]
    text = ", ".join(words) + (" …" if len(cell) > _WORDS_SHOWN else "")
    return format_html('<{0} class="brief" title="{1}">{1}</{0}>', "code" if flags else "div", text)


@register.filter
def readable(value: Any) -> str:
    """Any value of a document, with its lists and maps laid out."""
    if isinstance(value, Mapping):
        pairs = ((name, readable(item)) for name, item in value.items())
        body = format_html_join("", "<dt>{}</dt><dd>{}</dd>", pairs)
        return format_html('<dl class="document">{}</dl>', body)
    if isinstance(value, list):
        nested = any(isinstance(item, Mapping | list) for item in value)
        body = format_html_join("", "<li>{}</li>", ((readable(item),) for item in value))
        return format_html('<{0} class="document">{1}</{0}>', "ol" if nested else "ul", body)
    lines = _lines(value)
    return format_html(
        '<span class="text{}">{}</span>', " long" if len(lines) > 3 else "", "\n".join(lines)
    )


@register.filter
def difference(change: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The lines of a field that went (`del`), came (`ins`) or stand near those, or `gap`."""
    lines = list(_marked(_lines(change["from"]), _lines(change["to"])))
    if len(lines) > _LINES_SHOWN:
        lines[_LINES_SHOWN:] = [("gap", f"and {len(lines) - _LINES_SHOWN:,} more lines")]
    return lines


def _marked(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    if len(old) + len(new) > _LINES_COMPARED:  # Aligning them takes quadratic time.
        was, now = set(old), set(new)
        yield from (("del", line) for line in old if line not in now)
        yield from (("ins", line) for line in new if line not in was)
        return
    for number, group in enumerate(SequenceMatcher(None, old, new).get_grouped_opcodes(2)):
        if number:
            yield "gap", "…"
        for verdict, start, end, new_start, new_end in group:
            yield from (("same" if verdict == "equal" else "del", line) for line in old[start:end])
            if verdict != "equal":
                yield from (("ins", line) for line in new[new_start:new_end])


def _lines(value: Any) -> list[str]:
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if value in (None, "", [], {}):
        return []
    if isinstance(value, list) and not any(isinstance(item, Mapping | list) for item in value):
        return list(map(str, value))
    text = dump(value, "yaml").decode() if isinstance(value, Mapping | list) else str(value)
    return text.splitlines()
