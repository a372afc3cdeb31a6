"""Results on the pages: a run's history, and a model's backends and devices side by side."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from benchmarks.admin.plots import plot
from benchmarks.reports.metrics import LATENCY
from benchmarks.results.history import Point
from benchmarks.results.latest import Figure, State, figures_of
from benchmarks.results.stored import Recorded
from catalog import store
from catalog.admin.pages import crumbs_to, render
from catalog.admin.paging import Paged
from catalog.core.entries import Model

MOST_COMPARED = 1000
_RESULTS_A_PAGE = 10
_BARS_A_PAGE = 50


def history_context(request: HttpRequest, points: Sequence[Point]) -> dict[str, Any]:
    """What `benchmarks/history.html` needs."""
    if not points:
        return {}
    results = [point.result for point in points]
    context = metric_among(results, request.GET.get("metric", ""))
    shown = Paged(request, points[::-1], _RESULTS_A_PAGE, "results")
    return context | {
        "plot": plot(points, context["metric"], context["unit"]),
        "first": results[0],
        "last": results[-1],
        "results": [(*point, point.result.metrics.get(context["metric"])) for point in shown],
        "page": shown,
    }


def of_model(request: HttpRequest, model: str) -> HttpResponse:
    catalog = store.current()
    entry = catalog.find(Model, model)
    figures = figures_of(catalog, entry, MOST_COMPARED)
    context = metric_among([figure.result for figure in figures], request.GET.get("metric", ""))
    return render(
        request,
        "benchmarks/model_results.html",
        f"Results of {entry.name}",
        crumbs=crumbs_to(entry),
        entry=entry,
        bars=Paged(request, bars(figures, context), _BARS_A_PAGE, "runs"),
        cut_at=len(figures) == MOST_COMPARED and MOST_COMPARED,
        **context,
    )


def metric_among(results: Iterable[Recorded], wanted: str = "") -> dict[str, Any]:
    """The metrics' names, and which to show in which unit: latency, or else the commonest."""
    seen = Counter(
        (name, item.unit, item.higher_is_better)
        for result in results
        for name, item in result.metrics.items()
    )
    ranked = sorted(seen, key=lambda key: (key[0] != wanted, key[0] != LATENCY, -seen[key]))
    metric, unit, higher_is_better = ranked[0] if ranked else ("", "", False)
    return {
        "metrics": sorted({name for name, _, _ in seen}),
        "metric": metric,
        "unit": unit,
        "higher_is_better": higher_is_better,
    }


def bars(figures: Iterable[Figure], shown: dict[str, Any]) -> list[dict[str, Any]]:
    """The best first, then those of an older definition, then those without a value."""
    rows: list[dict[str, Any]] = []
    for figure in figures:
        item = figure.result.metrics.get(shown["metric"])
        rows.append(
            {"run": figure, "metric": item if item and item.unit == shown["unit"] else None}
        )
    valued = [row for row in rows if row["metric"]]
    sign = -1 if shown["higher_is_better"] else 1
    valued.sort(key=lambda row: (row["run"].state != State.PASSED, sign * row["metric"].value))
    longest = max((row["metric"].value for row in valued), default=0)
    for row in valued:
        value, best = row["metric"].value, valued[0]["metric"].value
        row["width"] = f"{max(value / longest * 100, 0.5) if longest > 0 else 0.5:.1f}%"
        row["ratio"] = f"{value / best:.2f}×" if best > 0 else ""
    return valued + [row for row in rows if not row["metric"]]
