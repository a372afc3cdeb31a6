"""The matrix page, and what its cells open."""

import shlex
from datetime import timedelta

import orjson
import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.snapshots.past import take
from catalog import store
from catalog.core.documents import Draft
from catalog.core.entries import CompileConfig, Device, Model, Rule, Suite
from tests.support.catalogs import TESTER, edit_stored, generated, runs_of, stored
from tests.support.forms import Page
from tests.support.results import START, measured, record

BUG = "https://bugs.example/7"


def cells(page):
    """What each cell says, by its model and its column."""
    return {
        (row.th.get_text(), column.get_text()): cell.a["aria-label"]
        for table in page.html.select(".grid")
        for row in table.select("tbody tr")
        for column, cell in zip(table.select("[scope=col]"), row.select("td"), strict=True)
    }


def follow(page, selector, position=0):
    return Page.at(page.client, page.html.select(selector)[position]["href"])


def skip(**match):
    fields = {"name": "bug", "reason": "It crashes.", "link": BUG, "skip": True, "match": match}
    store.save([Draft(Rule, fields)], TESTER)


def test_cells_tell_their_runs_or_why_they_have_none(visit):
    assert cells(visit("matrix/")) == {
        ("speech", "phone"): "1 no result yet",
        ("speech", "server"): "2 no result yet",
        ("vision", "phone"): "incompatible",
        ("vision", "server"): "2 no result yet",
    }
    assert cells(visit("matrix/", columns="compile_config"))["vision", "shaders"] == "incompatible"


def test_what_has_no_run_shows_only_when_asked_for(visit):
    block = {"models": ["speech"], "compile_configs": ["fast"], "devices": ["server"]}
    edit_stored(Suite, "all", blocks=[block])
    assert list(cells(visit("matrix/"))) == [("speech", "server")]
    assert cells(visit("matrix/", empty=1))["vision", "server"] == "not in a suite"
    nothing = visit("matrix/", model="vision")
    assert "No run is selected" in nothing.text
    assert cells(nothing)["vision", "phone"] == "incompatible"


def test_a_cell_that_a_filter_hides_is_not_said_to_be_in_no_suite(visit):
    page = visit("matrix/", execution_config="parallel", empty=1)
    assert cells(page)["speech", "phone"] == "outside the filters"


def test_states_follow_results_and_edits(visit, measure):
    visit("matrix/")
    measure("vision fast single @ server", 1, 5)
    measure("vision fast parallel @ server", 1, None)
    measure("speech shaders single @ phone", 1, 5)
    assert cells(visit("matrix/"))["vision", "server"] == "1 passed; 1 failed"
    edit_stored(CompileConfig, "shaders", flags=["-O1"])
    assert cells(visit("matrix/"))["speech", "phone"] == "1 measured under an older definition"


def test_states_follow_a_corrected_commit_time(visit, ids):
    run = {"id": ids["speech shaders single @ phone"], "fingerprint": ""}
    record([measured(run)], "a")
    record([measured(run, None, hour=1)], "b")
    assert cells(visit("matrix/"))["speech", "phone"] == "1 failed"
    assert record([measured(run)], "a", START + timedelta(days=1)).recorded == 0
    assert cells(visit("matrix/"))["speech", "phone"] == "1 passed"


@pytest.mark.parametrize(
    ("match", "said"),
    [({}, "skipped"), ({"execution_configs": ["single"]}, "1 no result yet; 1 skipped")],
)
def test_a_skip_rules_reason_and_link_show_wherever_its_cell_does(visit, match, said):
    skip(models=["vision"], **match)
    page = visit("matrix/")
    assert cells(page)["vision", "server"] == f"{said}; bug: It crashes."
    others = [visit("matrix/", columns="compile_config"), visit("catalog/suite/all/change/")]
    for shown in (page, follow(page, ".grid td a", -1), *others):
        assert "It crashes." in shown.text
        assert shown.html.select(f'a[href="{BUG}"]')


def test_an_empty_cell_opens_every_reason_and_what_would_work(visit):
    page = follow(visit("matrix/"), "td.incompatible a")
    assert "kiln/cpu runs on cpu, not on gpu." in page.text
    assert "kiln/gpu reads tflite, not onnx." in page.text
    assert "Devices that would work with this compile config server" in follow(page, "h3 a").text


def test_an_empty_cell_first_explains_what_a_suite_asks_for(visit):
    block = {"models": ["vision"], "compile_configs": ["shaders"], "devices": ["server"]}
    edit_stored(Suite, "all", blocks=[block])
    asked, other = visit("runs/", model="vision", device="server").texts(".reasons li")
    assert asked.startswith("incompatible shaders kiln/gpu reads tflite, not onnx.")
    assert other == "not in a suite fast It could run, but no suite selects it."


def test_skipping_a_cell_removes_that_pair_alone(visit, ids):
    form = visit("matrix/skip/", model="speech", device="server", suite="all")
    refused = form.press("Review and skip", {"reason": "Slow.", "link": "javascript:alert(1)"})
    assert "an http or https URL" in refused.problem("link")
    assert refused.value("reason") == "Slow."
    refused.press("Review and skip", {"link": BUG}).press("Confirm and save")
    left = {run["name"] for run in runs_of(store.current()).values()}
    assert left == {name for name in ids if not name.startswith("speech fast")}


def test_a_second_skip_of_a_cell_leaves_the_first_rule_alone(visit):
    for execution in ("single", "parallel"):
        form = visit("matrix/skip/", model="speech", device="server", execution_config=execution)
        form.press("Review and skip", {"reason": execution}).press("Confirm and save")
    assert [rule.reason for rule in store.current().all(Rule)] == ["single", "parallel"]


def test_rows_and_columns_page_through_every_cell(client_with_role):
    stored(generated(models=60, compile_configs=1, execution_configs=1, devices=15))
    page, seen = Page.at(client_with_role("viewers"), "/admin/matrix/"), []
    for step in ("Next models", "Next devices", "Previous models", None):
        seen += cells(page)
        page = step and follow(page, f'[aria-label="{step}"]')
    assert len(seen) == len(set(seen)) == 60 * 15


def test_the_download_and_the_command_give_the_selection(visit, ids, tmp_path):
    edit_stored(Device, "server", name="-it's $HOME")
    page = visit("matrix/", device="-it's $HOME", model="vision")
    downloaded = page.client.get(page.html.find("a", string="jsonl")["href"]).getvalue()
    wanted = {run_id for name, run_id in ids.items() if name.startswith("vision")}
    assert {orjson.loads(line)["id"] for line in downloaded.splitlines()} == wanted
    call_command(*shlex.split(page.texts("pre")[0])[1:], f"--output={tmp_path / 'runs'}")
    assert (tmp_path / "runs").read_bytes() == downloaded


def test_snapshots_and_since_select_as_in_the_api(visit):
    take("v1", "tester")
    edit_stored(Model, "vision", retired=True)
    edit_stored(CompileConfig, "shaders", flags=["-O1"])
    assert ("vision", "server") in cells(visit("matrix/", snapshot="v1"))
    assert list(cells(visit("matrix/", since="v1"))) == [("speech", "phone")]


@pytest.mark.parametrize(
    "query",
    [
        "shard=1/2",
        "run={run}",
        "any_suite=1&model=speech&device=server&compile_config=fast",
        "runner=usb",
    ],
)
def test_the_pages_show_as_many_runs_as_the_api_selects(visit, editor, ids, query):
    query = query.format(run=min(ids.values())[:8])
    count = editor.get(f"/api/v1/matrix/?{query}").json()["count"]
    assert 0 < count < len(ids)
    assert sum(map(int, visit(f"matrix/?{query}").texts(".grid .mark.no_result"))) == count
    assert len(visit(f"runs/?{query}").texts("tbody tr")) == count


@pytest.mark.parametrize(
    ("query", "status", "said"),
    [
        ("model=visoin", 404, "Did you mean &#x27;vision&#x27;"),
        ("modle=vision", 400, "Unknown parameter"),
        ("columns=suite", 400, "The columns cannot be"),
        ("catalog={file}", 400, "Unknown parameter"),
        ("since={file}", 404, "Unknown snapshot"),
        ("snapshot={file}", 404, "Unknown snapshot"),
    ],
)
def test_a_bad_filter_is_refused_and_never_names_a_file(editor, tmp_path, query, status, said):
    (file := tmp_path / "catalog.yaml").write_text("version: 1")
    reply = editor.get(f"/admin/matrix/?{query.format(file=file)}")
    assert (reply.status_code, said in reply.text) == (status, True)


def test_queries_do_not_grow_with_the_catalog(client_with_role):
    client, counts = client_with_role("viewers"), []
    paths = ["", "matrix/", "runs/", "coverage/", "ops/", "catalog/model/model-00000/change/"]
    for size in (2, 12):
        stored(generated(models=size, devices=size, rules=size, blocks=size, ops=3))
        with CaptureQueriesContext(connection) as queries:
            assert all(client.get(f"/admin/{path}").status_code == 200 for path in paths)
        counts.append(len(queries))
    assert counts[1] <= counts[0]
