"""The front page, the search box, and the list of findings."""

from collections import Counter
from typing import Any

from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from benchmarks.admin.pages import render, url
from benchmarks.findings import Finding, findings
from benchmarks.grid.census import whole_census
from benchmarks.models import Snapshot
from benchmarks.questions import searching
from benchmarks.questions.resolving import entries_called
from catalog import store
from catalog.admin.pages import entry_url, kind_url, paged, plural
from catalog.core import entries
from catalog.core.entries import KIND_OF_SECTION, KINDS
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.searching import search
from catalog.editing import history
from catalog.models import Change, Revision

_SUITES, _CHANGES, _FINDINGS = 30, 6, 5
_FINDINGS_A_PAGE = 100
_ENTRIES_OF_A_KIND = 10
_LONGEST_SEARCH = 1000
_COUNTED = (entries.Model, entries.CompileConfig, entries.Device, entries.Toolchain)


def page(request: HttpRequest) -> HttpResponse:
    catalog = store.current()
    census, found = whole_census(catalog), findings(catalog)
    sizes = [(suite, census.suites[suite.name]) for suite in catalog.active(entries.Suite)]
    sizes.sort(key=lambda pair: -pair[1])
    largest = max(census.suites.values(), default=1)
    return render(
        request,
        "front",
        "Overview",
        runs=census.runs,
        totals=[(len(catalog.active(k)), k.noun, kind_url(k)) for k in _COUNTED],
        suites=[(suite, size, f"{size / largest:.1%}") for suite, size in sizes[:_SUITES]],
        suite_count=len(sizes),
        findings=_with_entries(catalog, found[:_FINDINGS]),
        finding_count=len(found),
        changes=_recent_changes(catalog),
    )


def all_findings(request: HttpRequest) -> HttpResponse:
    catalog, code = store.current(), request.GET.get("code")
    found = findings(catalog)
    context = paged(request, [f for f in found if not code or f.code == code], _FINDINGS_A_PAGE)
    context["findings"] = _with_entries(catalog, context["page"])
    context["codes"] = Counter(finding.code for finding in found).items()
    return render(request, "findings", "Findings", **context)


def find(request: HttpRequest) -> HttpResponse:
    """Goes straight to the one thing that is found, or lists the several."""
    catalog, text = store.current(), request.GET.get("q", "").strip()[:_LONGEST_SEARCH]
    if not text:
        return render(request, "find", "Find")
    hits = searching.find_runs(catalog, text)
    exact = entries_called(catalog, text)
    named = Snapshot.objects.filter(folded_name__contains=fold(text))
    snapshots = list(named[:_ENTRIES_OF_A_KIND]) if text.isprintable() else []
    kinds: list[dict[str, Any]] = []
    for kind in KINDS:
        first = {entry.id: entry for entry in exact if type(entry) is kind}
        others = sorted(search(catalog, kind, text), key=lambda entry: not entry.active)
        if found := list((first | {entry.id: entry for entry in others}).values()):
            shown = [(entry, catalog.full_name(entry)) for entry in found[:_ENTRIES_OF_A_KIND]]
            listing = {"title": plural(kind), "url": kind_url(kind), "exact": bool(first)}
            kinds.append(listing | {"entries": shown, "count": len(found)})
    if not snapshots and len(hits) + sum(kind["count"] for kind in kinds) == 1:
        return redirect(url("run", hits[0].id) if hits else entry_url(kinds[0]["entries"][0][0]))
    kinds.sort(key=lambda kind: not kind["exact"])
    context: dict[str, Any] = {"text": text, "hits": hits, "kinds": kinds, "snapshots": snapshots}
    return render(request, "find", "Find", cut=len(hits) == searching.LIMIT, **context)


def _with_entries(catalog: Catalog, found: Any) -> list[tuple[Finding, entries.Entry]]:
    return [(item, catalog.get(KIND_OF_SECTION[item.kind], item.id)) for item in found]


def _recent_changes(catalog: Catalog) -> list[dict[str, Any]]:
    """The newest revisions, each told by its first change."""
    newest = Revision.objects.order_by("-number").values_list("number", flat=True)[:_CHANGES]
    of_these = Change.objects.filter(revision__in=list(newest)).values("revision")
    sizes = dict(of_these.annotate(first=Min("id"), n=Count("id")).values_list("first", "n"))
    rows = list(history.changes(catalog).filter(id__in=sizes))
    return [
        {
            "event": event,
            "entry": catalog.table(KIND_OF_SECTION[event.kind]).by_id.get(event.id),
            "others": sizes[row.id] - 1,
        }
        for row, event in zip(rows, history.events(catalog, rows), strict=True)
    ]
