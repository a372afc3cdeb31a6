"""What completes a reference, a selector or a tag."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from django.http import Http404, HttpRequest, JsonResponse
from django.urls import reverse

from catalog import store
from catalog.admin.pages import with_query
from catalog.core import references
from catalog.core.entries import KIND_OF_SECTION, Axis, Kind
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.references import EVERYTHING, TAG_PREFIX
from catalog.core.searching import search
from catalog.permissions import Scope, require

LIMIT = 30
_TAGS_AMONG_NAMES = 8

Suggestion = tuple[str, str]
"""The text to insert, and a note on it."""


def suggestions_url(ref: references.Ref, only: str = "names") -> str:
    query: dict[str, object] = {"scope": ref.scope or ()}
    if not isinstance(ref, references.SelectorItem):
        query["only"] = only
    return with_query(reverse("catalog:suggestions", args=[ref.kind.section]), **query)


def suggest(request: HttpRequest, section: str) -> JsonResponse:
    require(request, Scope.READ)
    if (kind := KIND_OF_SECTION.get(section)) is None:
        raise Http404
    catalog, text = store.current(), fold(request.GET.get("q", "").strip())
    scope = tuple(request.GET.getlist("scope")) or None
    match request.GET.get("only"):
        case "tags":
            found = _tags(catalog, kind, scope, text)
        case "names":
            found = _names(catalog, kind, scope, text)
        case _:
            found = _selectors(catalog, kind, scope, text)
    return JsonResponse({"results": [{"value": v, "note": n} for v, n in islice(found, LIMIT)]})


def _selectors(
    catalog: Catalog, kind: Kind, scope: tuple[str, ...] | None, text: str
) -> Iterator[Suggestion]:
    if text in ("", EVERYTHING):
        yield EVERYTHING, f"every {kind.noun}"
    axis = catalog.table(Axis).by_id.get(scope[0]) if scope else None
    if axis and text in fold(axis.default):
        yield axis.default, "the default"
    tags = _tags(catalog, kind, scope, text.removeprefix(TAG_PREFIX))
    for tag, note in islice(tags, LIMIT if text.startswith(TAG_PREFIX) else _TAGS_AMONG_NAMES):
        yield TAG_PREFIX + tag, note
    yield from _names(catalog, kind, scope, text)


def _names(
    catalog: Catalog, kind: Kind, scope: tuple[str, ...] | None, text: str
) -> Iterator[Suggestion]:
    found = [e for e in search(catalog, kind, text) if e.active and scope in (None, e.scope)]
    for entry in sorted(found, key=lambda entry: not fold(entry.name).startswith(text)):
        yield catalog.reference(entry, scope), ", ".join(entry.aliases[:2])


def _tags(
    catalog: Catalog, kind: Kind, scope: tuple[str, ...] | None, text: str
) -> Iterator[Suggestion]:
    entries = (entry for entry in catalog.active(kind) if scope in (None, entry.scope))
    for tag, count in Counter(tag for entry in entries for tag in entry.tags).most_common():
        if text in fold(tag):
            yield tag, f"{count:,} tagged"
