"""The front page, the search box, and the pages of runs, results, ops and snapshots."""

import hashlib
import subprocess
from urllib.parse import quote

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from benchmarks.admin.urls import urlpatterns
from benchmarks.models import Snapshot
from benchmarks.reports.metrics import Metric
from benchmarks.snapshots.past import take
from catalog import store
from catalog.core.entries import CompileConfig, Device, Model, Suite, Toolchain
from tests.support.catalogs import edit_stored, key, runs_of, small, stored
from tests.support.forms import Page
from tests.support.results import measured, record

RUN = "vision fast single @ server"


def test_the_front_page_shows_suites_changes_and_findings(visit):
    edit_stored(Device, "phone", retired=True)
    page = visit("")
    assert page.texts(".sizes li") == ["all 4 runs"]
    assert "Retired the device phone" in page.text
    assert "The compile config 'shaders' is in a suite, but" in page.text


def test_an_empty_catalog_has_every_page(client_with_role):
    client = client_with_role("editors")
    for path in (
        "matrix/",
        "runs/",
        "ops/",
        "coverage/",
        "snapshots/",
        "findings/",
        "find/?q=abcd",
    ):
        Page.at(client, f"/admin/{path}")
    assert "There is no suite yet" in Page.at(client, "/admin/").text


def test_the_search_box_takes_whatever_names_a_run_module_or_entry(visit, ids):
    module_id = runs_of(store.current())[ids[RUN]]["module_id"]
    titles = {
        ids[RUN][:7].upper(): RUN,
        RUN: RUN,
        f"failed: out/{ids[RUN]}.json": RUN,
        f" {module_id[:9]} ": "vision fast",
        "e2e_test_artifacts/iree_module_vision_fast/module.vmfb": "vision fast",
        key("phone"): "phone",
        "ASR": "speech",
    }
    assert {text: visit("find/", q=text).texts("h1")[0] for text in titles} == titles
    assert visit("find/", q="ph").texts("h1") == ["phone"]
    assert visit("find/", q="gpu").texts("h2") == ["Terms", "Backends"]
    assert "Nothing answers to" in visit("find/", q="zebra").text


def test_a_run_that_has_left_the_matrix_is_found_in_its_last_snapshot(visit, ids):
    take("v1", "tester")
    edit_stored(Model, "vision", retired=True)
    page = visit("find/", q=ids[RUN][:8])
    assert page.texts("h1") == [RUN]
    assert "As the snapshot v1 has it" in page.text


def test_a_runs_results_outlive_it(visit, ids, measure):
    measure(RUN, 1, 5)
    edit_stored(Model, "vision", retired=True)
    assert "5 ms" in visit(f"runs/{ids[RUN]}/").text


def test_a_runs_page_shows_the_text_that_hashes_to_each_id(visit, ids):
    page = visit(f"runs/{ids[RUN]}/")
    shown = page.texts(".step summary code")
    assert [hashlib.sha256(t.encode()).hexdigest() for t in page.texts(".step pre")] == shown
    assert shown[-1] == ids[RUN]
    assert runs_of(store.current())[ids[RUN]]["fingerprint"] in page.text


def test_a_copied_command_gives_a_shell_the_runs_own_arguments(visit, ids):
    flags = ["--name=a b", "$(false)", "it's", "*", ""]
    edit_stored(CompileConfig, "fast", flags=[*flags, "$${MODULE_DIR}"])
    script = visit(f"runs/{ids[RUN]}/").html.select("pre")[1].get_text()
    shell = f"MODEL_PATH='my model' MODULE_DIR=out; kilnc() {{ printf '%s\\n' \"$@\"; }}; {script}"
    given = subprocess.run(["sh", "-c", shell], capture_output=True, text=True, check=True).stdout
    assert given.splitlines() == ["my model", *flags, "${MODULE_DIR}", "-o", "out/m.bin"]


def test_a_copied_command_starts_where_its_stage_says(visit, ids, tmp_path):
    edit_stored(Toolchain, "kiln", run={"commands": [["ls"]], "env": {"PWD": "${START_DIR}"}})
    (tmp_path / "checkout").touch()
    script = visit(f"runs/{ids[RUN]}/").html.select("pre")[2].get_text()
    shell = f"START_DIR={tmp_path}; {script}"
    assert "checkout" in subprocess.check_output(["sh", "-c", shell], text=True).split()


def test_the_list_of_runs_shows_a_metric_that_is_no_latency(visit, ids):
    run = runs_of(store.current())[ids[RUN]]
    record([measured(run, metrics={"wall_time": Metric(12, "ms", False)})], "a")
    assert "passed wall_time 12 ms" in visit("runs/").text


def test_the_plot_marks_redefinitions_and_keeps_failures_off_the_scale(visit, ids, measure):
    for day, latency in enumerate([10, None, 12], 1):
        measure(RUN, day, latency)
    edit_stored(CompileConfig, "fast", flags=["-O1"])
    measure(RUN, 4, 20)
    plot = visit(f"runs/{ids[RUN]}/").html.select_one(".plot")
    dots = [(float(dot["cx"][:-1]), float(dot["cy"])) for dot in plot.select("circle")]
    assert [y for _, y in dots] == sorted({y for _, y in dots}, reverse=True)
    assert (len(dots), len(plot.select(".failure")), len(plot.select(".trend"))) == (3, 1, 0)
    (change,) = plot.select(".redefinition line")
    assert dots[1][0] < float(change["x1"][:-1]) < dots[2][0]


@pytest.mark.parametrize("latencies", [[None], [5], [5, 5], [1e-300, 1e308]])
def test_any_history_can_be_plotted(visit, ids, measure, latencies):
    for day, latency in enumerate(latencies, 1):
        measure(RUN, day, latency)
    plot = visit(f"runs/{ids[RUN]}/").html.select_one(".plot")
    assert len(plot.select("circle, .failure")) == len(latencies)
    assert all(0 <= float(dot["cy"]) <= 200 for dot in plot.select("circle"))


def test_a_models_page_compares_its_backends_and_devices(visit, measure):
    measure("speech fast single @ server", 1, 30)
    measure("speech fast parallel @ server", 1, None)
    measure("speech shaders single @ phone", 1, 10)
    ranking = visit("catalog/model/speech/change/").texts(".ranking li")
    assert ranking == ["kiln/gpu on phone 10 ms", "kiln/cpu on server 30 ms"]
    page = visit("results/speech/")
    assert page.texts(".measure") == ["10 ms", "30 ms", "failed"]
    assert page.texts("td.number") == ["1.00×", "3.00×", ""]


def test_an_entrys_page_shows_its_suites_and_runs(visit):
    page = visit("catalog/device/server/change/")
    assert (page.texts(".lead"), page.texts(".tally li")) == (["4 runs in 1 suite"], ["all 4"])


def test_a_suites_form_says_where_combinations_go_as_saved_and_as_typed(visit, editor):
    page = visit("catalog/suite/all/change/")
    assert page.texts(".yield h3") == ["Block 1: 5 runs"]
    assert page.texts(".dropped .number") == ["−6", "−4", "−1"]
    typed = {"blocks": "0", "blocks.0.models": "vision", "blocks.0.devices": "*"}
    assert "Block 1: 2 runs" in editor.post("/admin/blocks/", typed).text
    refused = editor.post("/admin/blocks/", typed | {"blocks.0.devices": "sever"})
    assert "Block 1, devices: Unknown device" in refused.text
    assert len(store.current().all(Suite)) == 1


def test_ops_and_coverage(visit):
    document = small()
    document["backends"][0]["op_version"] = "2"
    document["op_capabilities"] = [
        {"backend": "kiln/cpu", "version": version, "op": op, "dynamic_shape": version == "2"}
        for version, op in (("1", "Add"), ("2", "Add"), ("2", "Conv"))
    ]
    document["models"][0]["ops"] = {"Add": 2, "Conv": 997, "Erf": 1}
    document["models"][1]["ops"] = {"Add": 1, "Erf": 1, "Gelu": 2}
    stored(document)
    assert visit("ops/", q="conv").texts("tbody td") == ["", "texture dynamic shapes", "missing"]
    page = visit("coverage/")
    assert page.texts(".covered summary") == ["25%, lacks 2 ops", "99%, lacks 1 op"]
    assert page.texts(".ranked td") == ["Erf", "1", "2", "2", "Gelu", "0", "1", "2"]
    assert len(visit("coverage/", backend="kiln/cpu").texts(".ranked")) == 2


def test_a_taken_snapshot_name_is_refused_and_what_was_typed_is_kept(visit):
    take("v1", "tester")
    page = visit("snapshots/").press("Take the snapshot", {"name": "V1", "note": "Again."})
    assert "exists" in page.texts(".problem")[0]
    assert (page.value("note"), Snapshot.objects.count()) == ("Again.", 1)


def test_a_diff_with_the_live_catalog_follows_its_edits(visit):
    take("v1", "tester")
    assert "Both have the same runs" in visit("snapshots/diff/", old="v1").text
    edit_stored(Model, "vision", retired=True)
    page = visit("snapshots/diff/", old="v1")
    assert page.texts(".figures li") == ["0 runs added", "2 runs removed", "0 runs redefined"]
    assert (
        "As the snapshot v1" in Page.at(page.client, page.html.select(".lines a")[0]["href"]).text
    )
    assert len(page.client.get(page.html.find("a", string="json")["href"]).json()["removed"]) == 2


def test_every_page_needs_the_read_scope(client, ids):
    client.force_login(User.objects.create_user("stranger", is_staff=True))
    routes = [(f"benchmarks:{p.name}", ["1"] * len(p.pattern.converters)) for p in urlpatterns]
    for name, arguments in [("admin:index", []), *routes]:
        assert client.get(reverse(name, args=arguments)).url.startswith("/admin/login/")


def test_a_viewer_can_neither_skip_nor_take_a_snapshot(ids, client_with_role):
    viewer, cell = client_with_role("viewers"), "?model=vision&device=server"
    assert "Skip this cell" not in Page.at(viewer, f"/admin/runs/{cell}").text
    assert viewer.post(f"/admin/matrix/skip/{cell}", {"reason": "No."}).status_code == 403
    assert viewer.post("/admin/snapshots/", {"name": "v1"}).status_code == 403


def test_stored_text_stays_text(visit, ids, measure):
    markup = '"><x-ray>&{0}'
    take(markup, markup, markup)
    for kind, name in ((Model, "vision"), (Device, "server"), (Suite, "all")):
        edit_stored(kind, name, name=markup)
    edit_stored(CompileConfig, "fast", name=markup, flags=[markup])
    measure(RUN, 1, 5)
    cell = f"?model={quote(markup)}&device={quote(markup)}"
    visit(f"matrix/skip/{cell}&execution_config=parallel").press(
        "Review and skip", {"reason": markup}
    ).press("Confirm and save")
    for path in (
        *("", "matrix/", "matrix/?columns=compile_config", f"runs/{cell}&why=1", "snapshots/"),
        *(f"runs/{ids[RUN]}/", f"results/{key('vision')}/", "find/?q=x-ray"),
        *(f"snapshots/diff/?old={quote(markup)}", f"catalog/model/{key('vision')}/change/"),
    ):
        page = visit(path)
        assert markup in page.text, path
        assert not page.html.select("x-ray"), path
