"""What a cell of the matrix opens: its runs, why it has none, and the form that skips it."""

from collections import Counter
from itertools import count, product
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from benchmarks.admin.pages import page_of, pager, render, url
from benchmarks.admin.results import metric_among
from benchmarks.admin.selecting import Chosen, filtered
from benchmarks.grid.census import skipped_masks
from benchmarks.grid.sections import admitted_configs, admitted_devices
from benchmarks.matrix import Matrix, compatibility
from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.questions.emptiness import why_empty
from benchmarks.questions.explaining import explain
from benchmarks.results.latest import latest_results, states_of
from benchmarks.results.stored import Recorded
from catalog.admin.pages import paged
from catalog.admin.review import Proposal, announce, review, saving
from catalog.core.documents import Draft
from catalog.core.entries import CompileConfig, Device, Entry, Kind, Model, Rule, Suite
from catalog.core.problems import BenchgridError
from catalog.permissions import Scope, require
from catalog.store import Outcome

_RUNS_A_PAGE = 50
_PAIRS_A_PAGE = 10


@filtered("why")
def runs(request: HttpRequest, chosen: Chosen) -> HttpResponse:
    matrix, entries = chosen.matrix, _cell_of(chosen.matrix)
    context = paged(request, range(matrix.count()), _RUNS_A_PAGE)
    positions = context["page"].object_list
    batches = list(matrix.page(positions.start, positions.stop)) if positions else []
    rows = [
        {"id": run_id, "name": name, "suites": suites, "state": state}
        for batch, states in zip(batches, states_of(batches), strict=True)
        for run_id, name, suites, state in zip(
            batch.ids(), batch.names(), batch.group.suites, states, strict=True
        )
    ]
    results = latest_results(str(row["id"]) for row in rows)
    if entries and (not rows or "why" in chosen.settings):
        context |= _explanations(request, matrix, entries)
    if not rows and not context.get("pairs") and not matrix.sieves:
        context["why_empty"] = why_empty(matrix.catalog, matrix.selection)
    return render(
        request,
        "runs",
        _name(entries) if entries else "Runs",
        crumbs=[("Matrix", url("matrix", snapshot=chosen.snapshot))],
        chosen=chosen,
        entries=entries,
        linked="any_suite" not in chosen.filters,
        rows=[row | _latest(results.get(str(row["id"]))) for row in rows],
        skips=chosen.kept("skips", lambda: _skips(matrix)),
        **context,
    )


def _latest(result: Recorded | None) -> dict[str, Any]:
    """A result with its leading metric, which need not be a latency."""
    if result is None:
        return {}
    name = metric_among([result])["metric"]
    return {"result": result, "metric": name, "figure": result.metrics.get(name)}


@filtered()
def skip(request: HttpRequest, chosen: Chosen) -> HttpResponse:
    require(request, Scope.WRITE)
    matrix, back = chosen.matrix, chosen.url("runs")
    if not (entries := _cell_of(matrix)) or not chosen.is_live:
        raise BenchgridError("A cell is one live model with one device or compile config.")
    catalog, name, problem = matrix.catalog, f"skip {_name(entries)}"[:240], ""
    # A rule cannot ask for a suite, a runner or a run: the cell is skipped wherever it occurs.
    match = {
        kind.section: chosen.filters[filter_name]
        for filter_name, kind in KIND_OF_FILTER.items()
        if filter_name in chosen.filters and kind is not Suite
    }
    if request.method == "POST":
        names = (f"{name} ({number})" if number > 1 else name for number in count(1))
        fields = {field: request.POST.get(field, "") for field in ("reason", "link")}
        rule = {"name": next(n for n in names if not catalog.candidates(Rule, n)), "skip": True}
        proposal = Proposal(saving([Draft(Rule, rule | fields | {"match": match})]), Rule)
        try:
            reply = None if "_back" in request.POST else review(request, proposal)
        except BenchgridError as error:
            reply, problem = None, str(error)
        if isinstance(reply, Outcome):
            announce(request, reply, "The cell is skipped. Retiring its rule brings it back.")
            return redirect(back)
        if reply:
            return reply
    crumbs = [("Matrix", url("matrix")), (_name(entries), back)]
    context: dict[str, Any] = {"match": match, "problems": problem, "back": back}
    return render(request, "skip", "Skip this cell", crumbs=crumbs, **context)


def _cell_of(matrix: Matrix) -> dict[Kind, Entry]:
    """The one model, with one compile config, one device or both, if the filters name a cell."""
    single: dict[Kind, Entry] = {
        kind: matrix.catalog.get(kind, *ids)
        for kind in (Model, CompileConfig, Device)
        if len(ids := matrix.selection.ids.get(kind, ())) == 1
    }
    return single if Model in single and len(single) > 1 else {}


def _name(entries: dict[Kind, Entry]) -> str:
    joints = {Model: "", CompileConfig: " with ", Device: " on "}
    return "".join(joint + entries[kind].name for kind, joint in joints.items() if kind in entries)


def _skips(matrix: Matrix) -> list[tuple[Rule, int]]:
    matching = matrix.index.matching
    counts: Counter[str] = Counter()
    for mask, skipped in skipped_masks(matrix).items():
        for rule in matching.rules_in(mask & matching.skip_bits):
            counts[rule.id] += skipped
    return [(matrix.catalog.get(Rule, rule), skipped) for rule, skipped in counts.most_common()]


def _explanations(request: HttpRequest, matrix: Matrix, entries: dict[Kind, Any]) -> dict[str, Any]:
    """For each compile config and device that the cell leaves open, the likeliest first."""
    catalog, model = matrix.catalog, entries[Model]
    configs = [entries[CompileConfig]] if CompileConfig in entries else admitted_configs(matrix)
    devices = [entries[Device]] if Device in entries else admitted_devices(matrix)
    pairs = sorted(
        product(configs, devices),
        key=lambda pair: sum(1 for _ in compatibility.cell_reasons(catalog, model, *pair)),
    )
    shown = page_of(request, "c", pairs, _PAIRS_A_PAGE)
    return {
        "pairs": [
            explain(catalog, model, config, device, advise=len(pairs) == 1)
            for config, device in shown
        ],
        "pairs_pager": pager(request, "c", shown, "combinations"),
    }
