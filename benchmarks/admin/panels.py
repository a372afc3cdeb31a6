"""What the matrix and the results add to each entry's page."""

from django.http import HttpRequest

from benchmarks.admin import results, suites
from benchmarks.admin.links import url
from benchmarks.grid.census import usage
from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.results.latest import figures_of
from catalog.admin.panels import Panel, register
from catalog.core.entries import Entry, Model, Rule, Suite
from catalog.core.frozen import Catalog
from catalog.permissions import Scope, allows

_FILTER_OF_KIND = {kind: name for name, kind in KIND_OF_FILTER.items()}
_BARS = 8


@register(Suite, unsaved=True)
def blocks(request: HttpRequest, suite: Suite | None, catalog: Catalog) -> Panel | None:
    if suite and suite.retired:
        return None
    context = suites.context(catalog, suite) if suite else {}
    context["may_edit"] = allows(request, Scope.WRITE)
    return Panel("What the blocks give", "benchmarks/blocks.html", context)


@register(Model)
def comparison(_: HttpRequest, entry: Model, catalog: Catalog) -> Panel | None:
    if not (figures := figures_of(catalog, entry, results.MOST_COMPARED)):
        return None
    shown = results.metric_among(figure.result for figure in figures)
    best: dict[tuple[str, str], object] = {}
    for bar in results.bars(figures, shown):
        best.setdefault((bar["run"].backend, bar["run"].device), bar)
    context = shown | {"entry": entry, "bars": list(best.values())[:_BARS]}
    context["cut_at"] = len(figures) == results.MOST_COMPARED and len(figures)
    return Panel("Backends and devices", "benchmarks/comparison.html", context)


@register(Entry)
def runs(_: HttpRequest, entry: Entry, catalog: Catalog) -> Panel | None:
    if (census := usage(catalog, entry)) is None:
        return None
    name = _FILTER_OF_KIND.get(type(entry))
    own = {name: catalog.reference(entry)} if name else {}
    skips = isinstance(entry, Rule) and entry.skip
    context = {
        "entry": entry,
        "count": census.runs,
        "skips": skips,
        "matrix": own and url("matrix", **own),
        "runs": own and url("runs", **own),
        "suites": [
            (suite, count, own and url("matrix", **own | {"suite": suite}))
            for suite, count in census.suites.most_common()
            if not isinstance(entry, Suite)
        ],
        "examples": [(run.ids()[0], run.names()[0]) for run in census.examples],
    }
    return Panel("Runs that it skips" if skips else "Runs", "benchmarks/usage.html", context)
