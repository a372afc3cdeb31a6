"""What a cell of the matrix opens: its runs, why it has none, and the form that skips it."""

from collections import Counter
from itertools import chain, count, product
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from benchmarks.admin.links import url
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
from catalog.admin.forms import EntryForm
from catalog.admin.forms.choosing import controls_of
from catalog.admin.pages import render
from catalog.admin.paging import Paged
from catalog.admin.review import Proposal, announce, review, saving
from catalog.core.documents import Draft
from catalog.core.entries import CompileConfig, Device, Entry, Kind, Model, Rule, Suite
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError
from catalog.permissions import Scope, require
from catalog.store import Outcome

_RUNS_A_PAGE = 50
_PAIRS_A_PAGE = 10
_JOINTS: dict[Kind, str] = {Model: "", CompileConfig: " with ", Device: " on "}


@filtered("why")
def runs(request: HttpRequest, chosen: Chosen) -> HttpResponse:
    matrix, entries = chosen.matrix, _cell_of(chosen.matrix)
    page = Paged(request, range(matrix.count()), _RUNS_A_PAGE, "runs")
    context: dict[str, Any] = {"page": page}
    batches = list(matrix.page(page.start_index() - 1, page.end_index())) if page else []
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
        "benchmarks/runs.html",
        _name(entries) if entries else "Runs",
        crumbs=[("Matrix", url("matrix", snapshot=chosen.snapshot))],
        chosen=chosen,
        entries=[(_JOINTS[kind], entry) for kind, entry in entries.items()],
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
    catalog, back = chosen.matrix.catalog, chosen.url("runs")
    if not (entries := _cell_of(chosen.matrix)) or not chosen.is_live:
        raise BenchgridError("A cell is one live model with one device or compile config.")
    # A rule cannot ask for a suite, a runner or a run: the cell is skipped wherever it occurs.
    match = {
        kind.section: chosen.filters[filter_name]
        for filter_name, kind in KIND_OF_FILTER.items()
        if filter_name in chosen.filters and kind is not Suite
    }
    controls = controls_of(Rule, catalog)
    form = EntryForm({name: controls[name] for name in ("reason", "link")}, {})
    form.receive(request.POST)
    if request.method == "POST" and "_back" not in request.POST:
        rule = {"name": _free_name(catalog, f"skip {_name(entries)}"), "skip": True, "match": match}
        try:
            reply = review(request, Proposal(saving([Draft(Rule, rule | form.changes())]), Rule))
        except BenchgridError as error:
            form.refuse(error)
        else:
            if not isinstance(reply, Outcome):
                return reply
            announce(request, reply, "The cell is skipped. Retiring its rule brings it back.")
            return redirect(back)
    return render(
        request,
        "benchmarks/skip.html",
        "Skip this cell",
        crumbs=[("Matrix", url("matrix")), (_name(entries), back)],
        match=match,
        back=back,
        **form.context({"": form.controls}),
    )


def _free_name(catalog: Catalog, wanted: str) -> str:
    stem = wanted[:240]  # Leaves room for the number.
    names = chain([stem], (f"{stem} ({number})" for number in count(2)))
    return next(name for name in names if not catalog.candidates(Rule, name))


def _cell_of(matrix: Matrix) -> dict[Kind, Entry]:
    """The one model, with one compile config, one device or both, if the filters name a cell."""
    single: dict[Kind, Entry] = {
        kind: matrix.catalog.get(kind, *ids)
        for kind in _JOINTS
        if len(ids := matrix.selection.ids.get(kind, ())) == 1
    }
    return single if Model in single and len(single) > 1 else {}


def _name(entries: dict[Kind, Entry]) -> str:
    return "".join(_JOINTS[kind] + entry.name for kind, entry in entries.items())


def _skips(matrix: Matrix) -> list[tuple[Rule, int]]:
    matching = matrix.index.matching
    counts: Counter[str] = Counter()
    for mask, skipped in skipped_masks(matrix).items():
        for rule in matching.rules_in(mask & matching.skip_bits):
            counts[rule.id] += skipped
    return [(matrix.catalog.get(Rule, rule), skipped) for rule, skipped in counts.most_common()]


def _explanations(request: HttpRequest, matrix: Matrix, entries: dict[Kind, Any]) -> dict[str, Any]:
    """For each compile config and device that the cell leaves open.

    Those that a suite asks for come first, and then those with the fewest reasons against them.
    """
    catalog, model, matching = matrix.catalog, entries[Model], matrix.index.matching
    configs = [entries[CompileConfig]] if CompileConfig in entries else admitted_configs(matrix)
    devices = [entries[Device]] if Device in entries else admitted_devices(matrix)
    blocks = matching.models.mask(model) & matching.block_bits
    masks = {build.config.id: build.mask & blocks for build in matrix.index.builds if build.config}

    def is_asked_for(config: CompileConfig, device: Device) -> bool:
        return bool(masks.get(config.id, 0) & matching.device_mask(device))

    def rank(pair: tuple[CompileConfig, Device]) -> tuple[bool, int]:
        return not is_asked_for(*pair), len(list(compatibility.cell_reasons(catalog, model, *pair)))

    pairs = sorted(product(configs, devices), key=rank)
    page, alone = Paged(request, pairs, _PAIRS_A_PAGE, "combinations", "c"), len(pairs) == 1
    explained = []
    for config, device in page:
        pair = explain(catalog, model, config, device, advise=alone)
        if not alone and not is_asked_for(config, device):  # Else most rows would end alike.
            pair["reasons"] = [item for item in pair["reasons"] if item["code"] != "not_in_suite"]
        explained.append(pair | {"title": device.name if len(devices) > 1 else config.name})
    return {"pairs": explained, "pair_page": page, "one_pair": alone}
