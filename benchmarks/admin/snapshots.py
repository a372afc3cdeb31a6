"""The snapshots, taking one, and the difference between any two."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from benchmarks.admin.links import url
from benchmarks.admin.selecting import Chosen, filtered
from benchmarks.diffs.report import diff
from benchmarks.diffs.sides import DIFF_FILTERS
from benchmarks.markup import REPORT_FORMATS
from benchmarks.matrix.changes.runs import WORDS
from benchmarks.models import Snapshot
from benchmarks.snapshots import past
from benchmarks.snapshots.storage import LIVE
from catalog import store
from catalog.admin.pages import render, with_query
from catalog.admin.paging import Paged
from catalog.core.entries import KIND_OF_SECTION
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.problems import BenchgridError, InvalidError
from catalog.permissions import Scope, actor, require

_SNAPSHOTS_A_PAGE = 50
_CAUSES_A_PAGE = 20
_EDITS_SHOWN = 8
_OFFERED = 500


def listing(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if request.method == "POST":
        require(request, Scope.WRITE)
        try:
            taken = past.take(
                request.POST.get("name", ""), actor(request), request.POST.get("note", "")
            )
        except InvalidError as error:
            context["problems"] = error.problems
        else:
            messages.success(request, f"Froze {taken.runs:,} runs as “{taken.name}”.")
            return redirect(url("snapshots"))
    context["page"] = Paged(request, Snapshot.objects.all(), _SNAPSHOTS_A_PAGE, "snapshots")
    return render(request, "benchmarks/snapshots.html", "Snapshots", **context, **_sides())


@filtered("old", "new")
def difference(request: HttpRequest, chosen: Chosen) -> HttpResponse:
    if not (old := chosen.settings.get("old")):
        return redirect(url("snapshots"))
    if others := chosen.filters.keys() - set(DIFF_FILTERS):
        raise BenchgridError(f"A difference takes no filter {min(others)!r}.")
    new = chosen.settings.get("new", LIVE)
    summary = chosen.kept(("diff", old, new), lambda: diff(old, new, chosen.filters).summary)
    page = Paged(request, summary["causes"], _CAUSES_A_PAGE, "causes")
    was, now = ("" if fold(name) == LIVE else name for name in (old, new))
    live = store.current()
    query = {"old": old, "new": new, **chosen.filters}
    return render(
        request,
        "benchmarks/diff.html",
        f"From {old} to {new}",
        crumbs=[("Snapshots", url("snapshots"))],
        chosen=chosen,
        counts=[(WORDS[verdict], count) for verdict, count in summary["counts"].items()],
        causes=[_cause(live, cause, was, now) for cause in page],
        fresh=chosen.url("matrix", since=old, snapshot=now),
        downloads=[(f, with_query(reverse("api-diff"), format=f, **query)) for f in REPORT_FORMATS],
        page=page,
        **_sides(old, new),
    )


def _sides(old: str = "", new: str = LIVE) -> dict[str, Any]:
    """What `benchmarks/sides.html` needs."""
    newest = list(Snapshot.objects.values_list("name", flat=True)[:_OFFERED])
    names = list(dict.fromkeys(filter(None, [LIVE, *newest, old, new])))
    return {
        "names": names,
        "sides": [("old", "From", old or "".join(newest[:1])), ("new", "To", new)],
    }


def _with_entry(live: Catalog, edit: dict[str, Any]) -> dict[str, Any]:
    kind = KIND_OF_SECTION[edit["kind"]]
    return edit | {"noun": kind.noun, "entry": live.table(kind).by_id.get(edit["id"])}


def _cause(live: Catalog, cause: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {
        "edits": [_with_entry(live, edit) for edit in cause["edits"][:_EDITS_SHOWN]],
        "more_edits": max(len(cause["edits"]) - _EDITS_SHOWN, 0),
        "verdicts": [
            {
                "name": WORDS[verdict],
                "count": count,
                "examples": cause["examples"][verdict],
                "more": count - len(cause["examples"][verdict]),
                "snapshot": old if verdict == "removed" else new,
            }
            for verdict, count in cause["counts"].items()
            if count
        ],
    }
