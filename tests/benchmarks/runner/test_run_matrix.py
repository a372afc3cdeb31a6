import json
import signal
import time

import psutil
import pytest

from tests.support.runs import python, record, tally
from tests.support.site import Site


@pytest.fixture
def site(tmp_path):
    """A machine with no database."""
    site = Site(tmp_path)
    yield site
    site.close()


def export(folder, *records):
    (folder / "runs.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))


def outcomes(folder):
    lines = (folder / "out.jsonl").read_text().splitlines()
    return [(result["name"], result["status"]) for result in map(json.loads, lines)]


def test_one_failure_does_not_stop_the_rest_but_the_exit_status_tells(site, tmp_path):
    slow = record("b", run=python("time.sleep(60)"), timeout_minutes=0.002)
    export(
        tmp_path,
        record("a", run=python("os.write(2, 'no memory ✗'.encode()); sys.exit(1)")),
        slow,
        record("c"),
    )
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    done = site.run("run_matrix", "runs.jsonl", "-o", "out.jsonl", check=False, env=ascii_only)
    assert outcomes(tmp_path) == [("a", "failed"), ("b", "timeout"), ("c", "ok")]
    assert (done.returncode, "| no memory ✗" in done.stdout) == (1, True)
    assert done.stderr == "Error: Not every run succeeded: 1 failed, 1 timeout, 1 ok.\n"


def test_an_interruption_ends_the_tool_and_a_rerun_resumes(site, tmp_path):
    pid_file = tmp_path / "pid"
    hangs_once = "if not os.path.exists(p := sys.argv[1]):\n"
    hangs_once += " os.symlink(str(os.getpid()), p + '.link'); open(p, 'w'); time.sleep(120)"
    first = record("a", run=tally(tmp_path / "count"))
    export(tmp_path, first, record("b"), record("c", run=python(hangs_once, pid_file)))
    process = site.start("run_matrix", "runs.jsonl", "-o", "out.jsonl")
    while not pid_file.exists():
        assert process.poll() is None
        time.sleep(0.02)
    process.send_signal(signal.SIGTERM)
    assert process.wait() == 130
    assert not psutil.pid_exists(int((tmp_path / "pid.link").readlink().name))

    with (tmp_path / "out.jsonl").open("a") as file:
        file.write('{"id":"12')
    export(tmp_path, first, record("b", fingerprint="edited"), record("c"))
    done = site.run("run_matrix", "runs.jsonl", "-o", "out.jsonl", "--json")
    assert outcomes(tmp_path) == [("a", "ok"), ("b", "ok"), ("b", "ok"), ("c", "ok")]
    assert [result["name"] for result in json.loads(done.stdout)] == ["a", "b", "c"]
    assert (tmp_path / "count").read_text() == "x"


def test_a_dry_run_prints_each_modules_commands_once_and_touches_nothing(site, tmp_path):
    shared = {"compile": ["cc", "${MODEL_PATH}"], "run_env": {"N": "1 2"}}
    export(tmp_path, record("a", run=["go", "a b"], **shared), record("b", run=["go"], **shared))
    lines = site.run("run_matrix", "runs.jsonl", "--dry-run", "-o", "out.jsonl").stdout.splitlines()
    commands = [line for line in lines if not line.startswith("#")]
    assert commands == ["cc '${MODEL_PATH}'", "N='1 2' go 'a b'", "N='1 2' go"]
    assert not (tmp_path / "out.jsonl").exists() and not (site.home / "work").exists()


def test_the_stages_meet_in_a_folder_of_modules(site, tmp_path):
    stages = {"compile": tally("out"), "run": python("open(sys.argv[1])", "${MODULE_DIR}/out")}
    runs = json.dumps(record(**stages))
    split = ("run_matrix", "-", "--modules", "modules", "-o", "out.jsonl")
    site.run(*split, "--stage", "compile", "--work-dir", "one", input=runs)
    assert outcomes(tmp_path) == []
    site.run(*split, "--stage", "run", "--work-dir", "two", input=runs)
    assert outcomes(tmp_path) == [("a", "ok")]


@pytest.mark.parametrize("field", [{"id": "../up"}, {"module_id": "/up"}, {"run": ["a", ["b"]]}])
def test_a_bad_record_is_refused_before_anything_runs(site, tmp_path, field):
    export(tmp_path, record("a"), record("b", **field))
    done = site.run("run_matrix", "runs.jsonl", check=False)
    assert done.stderr.startswith("Error: runs.jsonl, line 2: not a run")
    assert not (site.home / "work").exists()


@pytest.mark.parametrize("text", ["my notes", '{"id":"a run, not a result"}', 'notes\n{"id":"'])
def test_an_output_file_that_holds_something_else_is_left_alone(site, tmp_path, text):
    export(tmp_path, record())
    (tmp_path / "out.jsonl").write_text(text)
    done = site.run("run_matrix", "runs.jsonl", "-o", "out.jsonl", check=False)
    assert "out.jsonl, line 1: not a result" in done.stderr
    assert (tmp_path / "out.jsonl").read_text() == text


def test_a_catalog_file_needs_no_database_and_its_models_lie_beside_it(site, tmp_path):
    folder = tmp_path / "lab"
    folder.mkdir()
    (folder / "m.onnx").write_text("weights")
    (folder / "lab.yaml").write_text("""
        version: 1
        terms: [{vocabulary: format, name: onnx}, {vocabulary: device_kind, name: cpu}]
        toolchains: [{name: cat, run: [cat, "${MODEL_PATH}"]}]
        backends: [{toolchain: cat, name: plain}]
        models: [{key: 11111111-1111-4111-8111-111111111111, name: m, format: onnx, source: m.onnx}]
        compile_configs: [{key: 22222222-2222-4222-8222-222222222222, name: c, backend: cat/plain}]
        devices: [{key: 33333333-3333-4333-8333-333333333333, name: d, kind: cpu}]
        suites: [{name: s, blocks: [{models: [m], compile_configs: [c], devices: [d]}]}]
    """)
    arguments = ("--catalog", "lab/lab.yaml", "--json")
    assert json.loads(site.run("probe", *arguments).stdout)["toolchains"][0]["installed"]
    shards = [site.run("run_matrix", *arguments, "--shard", shard) for shard in ("1/2", "2/2")]
    [result] = [result for done in shards for result in json.loads(done.stdout)]
    assert result["log"].endswith("weights")
    assert "The other shards have them all." in shards[0].stderr + shards[1].stderr
