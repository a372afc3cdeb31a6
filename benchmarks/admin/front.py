"""The front page, the search box, and the list of findings."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from benchmarks.admin.links import url
from benchmarks.findings import Finding, findings
from benchmarks.grid.census import whole_census
from benchmarks.models import Snapshot
from benchmarks.questions import searching
from benchmarks.questions.resolving import entries_called
from catalog import store
from catalog.admin.pages import entry_url, kind_url, plural, render
from catalog.admin.paging import Paged
from catalog.admin.revisions import summaries
from catalog.core import entries
from catalog.core.entries import KIND_OF_SECTION, KINDS
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.searching import search
from catalog.editing import history
from catalog.models import Revision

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
    newest = Revision.objects.order_by("-number").values_list("number", flat=True)[:_CHANGES]
    largest = max(census.suites.values(), default=1)
    return render(
        request,
        "benchmarks/front.html",
        "Overview",
        runs=census.runs,
        totals=[(len(catalog.active(k)), k.noun, kind_url(k)) for k in _COUNTED],
        suites=[(suite, size, f"{size / largest:.1%}") for suite, size in sizes[:_SUITES]],
        suite_count=len(sizes),
        findings=_with_entries(catalog, found[:_FINDINGS]),
        finding_count=len(found),
        revisions=summaries(history.changes(catalog), newest, 1),
    )


def all_findings(request: HttpRequest) -> HttpResponse:
    catalog, code = store.current(), request.GET.get("code")
    found = findings(catalog)
    wanted = [finding for finding in found if not code or finding.code == code]
    page = Paged(request, wanted, _FINDINGS_A_PAGE, "findings")
    return render(
        request,
        "benchmarks/findings.html",
        "Findings",
        page=page,
        findings=_with_entries(catalog, page),
        codes=Counter(finding.code for finding in found).items(),
    )


def find(request: HttpRequest) -> HttpResponse:
    """Goes straight to the one thing that is found, or lists the several."""
    catalog, text = store.current(), request.GET.get("q", "").strip()[:_LONGEST_SEARCH]
    if not text:
        return render(request, "benchmarks/find.html", "Find")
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
    return render(
        request, "benchmarks/find.html", "Find", cut=len(hits) == searching.LIMIT, **context
    )


def _with_entries(
    catalog: Catalog, found: Iterable[Finding]
) -> list[tuple[Finding, entries.Entry]]:
    return [(item, catalog.get(KIND_OF_SECTION[item.kind], item.id)) for item in found]
