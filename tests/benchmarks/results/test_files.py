import csv
import io
import json
import tracemalloc

import pytest
from django.core.management import CommandError

from benchmarks.models import Measurement
from benchmarks.reports.metrics import Metric
from benchmarks.results import files, spool
from catalog.core.entries import Model
from tests.support.calls import call, call_json
from tests.support.catalogs import edit_stored
from tests.support.results import lines_of, measured, record


@pytest.fixture
def send(tmp_path):
    def send(content, *options):
        path = tmp_path / "results.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return call_json("import_results", path, *options)

    return send


def exported(*options):
    return [json.loads(line) for line in call("export_results", *options).splitlines()]


def google(date="2025-03-01T10:00:00+01:00", **fields):
    row = {"name": "BM_main", "real_time": 1500, "cpu_time": 1400, "time_unit": "us"} | fields
    return json.dumps(
        {"context": {"date": date, "host_name": "rig"}, "benchmarks": [row]}, indent=2
    )


FORMS = {
    "list": lambda items: json.dumps(items, indent=2),
    "with its commit": lambda items: json.dumps({"commit": "a", "results": items}),
    "blank lines": lambda items: "\r\n\r\n".join(map(json.dumps, items)),
    "from PowerShell": lambda items: "\r\n".join(map(json.dumps, items)).encode("utf-16"),
    "sorted keys": lambda items: json.dumps(items, sort_keys=True),
    "nulls": lambda items: json.dumps([{"error": None, "metrics": None} | item for item in items]),
    "capitals": lambda items: json.dumps(
        [item | {name: item[name].upper() for name in ("id", "status")} for item in items]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_same_results_in_another_form_are_the_same(runs, send, form):
    lines = lines_of([measured(runs[0], host="pièce"), measured(runs[1], None)])
    assert send(lines, "--commit", "a")["recorded"] == 2
    again = send(FORMS[form]([json.loads(line) for line in lines.splitlines()]), "--commit", "a")
    assert (again["recorded"], again["duplicates"], again["failed"]) == (0, 2, 1)


def test_units_are_converted_and_an_empty_measurement_is_a_failure(runs, send):
    def result(run, value):
        latency = {"value": value, "unit": "s", "higher_is_better": False}
        return {"id": run["id"], "status": "ok", "metrics": {"latency": latency}}

    send(json.dumps([result(runs[0], 2), result(runs[1], 0)]), "--commit", "a")
    good, empty = exported()
    assert good["metrics"]["latency"] == {"value": 2000, "unit": "ms", "higher_is_better": False}
    assert empty["status"] == "failed" and "metrics" not in empty


def test_google_benchmark_s_report_is_recorded_under_the_run_given(runs, send):
    options = ("--commit", "a", "--run", runs[0]["id"][:12])
    reports = [google(), google(), google("2025-03-02T10:00:00+01:00")]
    assert [send(report, *options)["recorded"] for report in reports] == [1, 0, 1]
    first = exported()[0]
    assert (first["id"], first["fingerprint"]) == (runs[0]["id"], runs[0]["fingerprint"])
    assert (first["metrics"]["latency"]["value"], first["host"]) == (1.5, "rig")
    assert first["finished_at"] == "2025-03-01T09:00:00Z"


@pytest.mark.parametrize(
    "report",
    ["", '{"benchmarks": []}', google(real_time=0), google(error_occurred=True, error_message="x")],
)
def test_a_report_of_nothing_is_a_failure(runs, send, report):
    assert send(report, "--commit", "a", "--run", runs[0]["id"])["failed"] == 1
    assert "metrics" not in exported()[0]


@pytest.mark.parametrize(
    ("tail", "message"),
    [
        ('{"id": "abc", "status": "ok"}', "line 2.*'abc' is not a run ID"),
        ('{"id": "ID"}', "line 2.*status"),
        ('{"id": "ID", "status": "o', "line 2.*truncated"),
        ('{"id": "ID", "status": "failed", "fingerprint": "\\u0000"}', "not a fingerprint"),
        ('{"id": "ID", "status": "failed", "finished_at": "0001-01-01T00:00:00+09:00"}', "time"),
        ('{"id": "ID", "status": "failed", "commit": "b"}', "has results for 'b', not 'a'"),
        (f'{{"id": "{"e" * 64}", "status": "failed"}}', f"No run has the ID {'e' * 64}"),
    ],
)
def test_one_bad_line_refuses_the_whole_file(runs, send, tail, message):
    content = lines_of([measured(runs[0])]).decode() + tail.replace("ID", runs[1]["id"])
    with pytest.raises(CommandError, match=message):
        send(content, "--commit", "a")
    assert not Measurement.objects.exists()


def test_what_is_missing_from_a_request_is_named(runs, send):
    lines, run = lines_of([measured(runs[0])]), ("--run", runs[0]["id"])
    for content, options, message in [
        (lines, (), "give the commit"),
        (lines, ("--commit", " "), "printable characters"),
        (lines, ("--commit", "a", "--commit-time", "1/2/2025"), "not a time with its zone"),
        (lines, ("--commit", "a", *run), "only with Google Benchmark"),
        ("\n", ("--commit", "a"), "no results"),
        (google(), ("--commit", "a"), "Give the run's ID"),
        (google()[:-20], ("--commit", "a", *run), "not JSON: .* line 11"),
        (google(), ("--commit", "a", "--pull-request", "1\n2", *run), "printable characters"),
    ]:
        with pytest.raises(CommandError, match=message):
            send(content, *options)


def test_a_dry_run_counts_and_stores_nothing(runs, send):
    receipt = send(lines_of([measured(runs[0], fingerprint="0")]), "--commit", "a", "--dry-run")
    assert (receipt["recorded"], receipt["outdated"], exported()) == (1, 1, [])


def test_an_export_imports_to_the_same_results(runs, send):
    record([measured(runs[0], spread=0.1, count=9, log="done"), measured(runs[1], None)], "a")
    record([measured(runs[0], finished_at=None, fingerprint="")], "b")
    export = call("export_results")
    assert send(export)["duplicates"] == 3
    Measurement.objects.all().delete()
    assert send(export)["commits"] == ["a", "b"]
    assert call("export_results") == export


def test_csv_has_a_row_for_each_metric_and_no_formula(runs):
    metrics = {"latency": Metric(2, "ms", False), "=drift": Metric(-1, "", False, 0.5, 3)}
    record([measured(runs[0], metrics=metrics), measured(runs[2], None, error="@x,\ny")], "+a")
    rows = csv.DictReader(io.StringIO(call("export_results", "--format", "csv")))
    columns = ("commit", "device", "metric", "value", "count", "error")
    assert [[row[name] for name in columns] for row in rows] == [
        ["'+a", "server", "'=drift", "-1.0", "3", ""],
        ["'+a", "server", "latency", "2.0", "1", ""],
        ["'+a", "phone", "", "", "", "'@x,\ny"],
    ]


def test_filters_select_results_even_of_runs_that_left_the_matrix(runs):
    record([measured(run) for run in runs], "a")
    record([measured(runs[0], None)], "b")
    edit_stored(Model, "vision", retired=True)
    for options, count in [
        ((), 6),
        (("--model", "VISION"), 2),
        (("--run", runs[4]["id"][:8]), 1),
        (("--backend", "kiln/gpu"), 1),
        (("--suite", "all", "--commit", "a"), 3),
        (("--status", "failed", "--device", "server"), 1),
    ]:
        assert len(exported(*options)) == count, options
    with pytest.raises(CommandError, match="Did you mean 'phone'"):
        exported("--device", "phon")


@pytest.mark.parametrize(
    ("latency", "fields", "stored"),
    [
        (None, {}, [12]),
        (10, {"fingerprint": "older"}, [12]),
        (10, {"model_hash": "older"}, [12]),
        (10, {"tool_versions": {"kiln": "older"}}, [12]),
        (10, {}, [10, 12]),
    ],
)
def test_a_line_that_a_resume_replaced_is_left_out_and_a_repeat_is_not(
    runs, send, latency, fields, stored
):
    lines = [measured(runs[0], latency, **fields), measured(runs[0], 12, hour=1)]
    receipt = send(lines_of(lines), "--commit", "a")
    assert (receipt["superseded"], receipt["failed"]) == (2 - len(stored), 0)
    assert sorted(result["metrics"]["latency"]["value"] for result in exported()) == stored


def test_an_export_keeps_a_failure_that_was_tried_again(runs, send):
    record([measured(runs[0], None), measured(runs[0], hour=1)], "a")
    receipt = send(call("export_results"))
    assert (receipt["duplicates"], receipt["superseded"]) == (2, 0)


def test_chunks_change_nothing(runs, send, monkeypatch):
    monkeypatch.setattr(spool, "_ITEMS_AT_ONCE", 2)
    good = [measured(run, hour=1) for run in runs]
    lines = lines_of([measured(runs[4], None), *good, good[0]])
    receipt = send(lines, "--commit", "a")
    assert (receipt["recorded"], receipt["duplicates"], receipt["superseded"]) == (5, 1, 1)
    with pytest.raises(CommandError, match="line 8"):
        send(lines + b"oops", "--commit", "b")
    assert [result["id"] for result in exported()] == [run["id"] for run in runs]
    record([measured(run, 10 + number // 4) for number, run in enumerate(runs)], "b")
    report = call_json("compare", "a", "b", "--fail-on", "none")
    assert [run["id"] for run in report["unchanged"] + report["regressed"]] == [
        run["id"] for run in runs
    ]


def test_memory_does_not_grow_with_the_size_of_the_file(runs, tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "_ITEMS_AT_ONCE", 20)
    monkeypatch.setattr(files, "_LINES_THAT_TELL", 20)
    path = tmp_path / "results.jsonl"
    path.write_bytes(lines_of(measured(runs[0], n + 1, log="x" * 100_000) for n in range(400)))
    tracemalloc.start()
    try:
        assert call_json("import_results", path, "--commit", "a")["recorded"] == 400
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size
    finally:
        tracemalloc.stop()


def test_a_file_past_the_limit_is_refused(runs, send, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(CommandError, match="is larger than 1 MiB"):
        send(b" " * (2**20 + 1), "--commit", "a")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[{"id": "ID", "status": "failed"}, {"id": "ID"}]', "result 2: .*status"),
        ('{"id": "ID", "status": "failed", "host": "pièce"}', "line 1.*UTF-8"),
        ('{"id": "ID", "status": "failed", "pull_request": "\\n1\\n2"}', "line 1.*printable"),
        ('{"id": "ID", "status": "passed"}', "ok, failed or timeout, not 'passed'"),
        ('{"id": "ID", "status": "failed", "duration_seconds": NaN}', "line 1.* at 'NaN"),
        ('{"commit_time": "0001-01-01T00:00:00+09:00", "results": []}', "not a plausible time"),
    ],
)
def test_a_fault_is_named_with_its_place(runs, send, content, message):
    with pytest.raises(CommandError, match=message):
        send(content.replace("ID", runs[0]["id"]).encode("cp1252"), "--commit", "a")
