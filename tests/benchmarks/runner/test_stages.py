import json
import os
import subprocess
import threading
import time

import psutil
import pytest

from tests.support.runs import python, run

OWN_REPORT = {"format": "benchgrid", "path": "out/report.json"}
ECHO = "print(sys.argv[1:])"


def writing(report):
    return python("open(sys.argv[1], 'w').write(sys.argv[2])", "${REPORT_PATH}", json.dumps(report))


def test_without_a_report_the_metric_is_the_wall_time(runner):
    result = runner().measure(run(run=python("time.sleep(0.1)")))
    assert (result.status, list(result.metrics)) == ("ok", ["wall_time"])
    assert result.metrics["wall_time"].value >= 100


def test_a_report_is_read_and_an_earlier_one_is_never_taken_for_it(runner):
    command = writing({"metrics": {"latency": {"value": 2, "unit": "s"}}})
    assert runner().measure(run(run=command, report=OWN_REPORT)).metrics["latency"].value == 2000
    silent = runner().measure(run(report=OWN_REPORT))
    assert (silent.status, silent.metrics) == ("failed", {})
    assert silent.error == "report out/report.json: the tool did not write it"


def test_a_failure_names_its_stage_and_keeps_the_end_of_the_log(runner):
    noisy = python("print('x' * 100_000, '\\0last words'); sys.exit(3)")
    result = runner().measure(run(compile=[noisy, python("print('too far')")]))
    assert result.status == "failed"
    assert result.error.startswith("compile: ") and result.error.endswith("status 3")
    assert result.log.endswith("last words\n") and len(result.log) <= 4000


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ([], "nothing to measure"),
        (["no-such-tool"], "no-such-tool is not installed"),
        (python("os.kill(os.getpid(), 9)"), "signal: Killed"),
        (python("pass", "a\0b"), "null byte"),
        (python("pass", "${NOT_SET_ANYWHERE}"), "${NOT_SET_ANYWHERE} is not set"),
        (python("pass", "${MODEL_PATH}"), "the model has no source"),
    ],
)
def test_a_run_that_cannot_work_fails_with_the_cause(runner, command, cause):
    result = runner().measure(run(run=command))
    assert result.status == "failed"
    assert cause in result.error


def test_arguments_reach_the_tool_as_text(runner, monkeypatch):
    monkeypatch.setenv("GPU_ID", "1 ${HOME}")
    result = runner().measure(run(run=python(ECHO, "$(id); *", "${GPU_ID}", "$${GPU_ID}")))
    assert result.log.endswith("['$(id); *', '1 ${HOME}', '${GPU_ID}']\n")


def test_files_and_variables_are_filled(runner, monkeypatch):
    monkeypatch.setenv("GPU_ID", "7")
    result = runner().measure(
        run(
            run=python("print(open(os.environ['CONFIG']).read())"),
            run_env={"CONFIG": "${RUN_DIR}/etc/config"},
            run_files={"etc/config": "gpu: ${GPU_ID}"},
        )
    )
    assert result.log.endswith("gpu: 7\n")


def test_a_secret_is_withheld_until_passed_and_is_masked_even_then(runner, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up-value")
    monkeypatch.setenv("MAX_TOKENS", "128")
    peek = run(run=python("print(os.environ.get('HF_TOKEN'), os.environ['MAX_TOKENS'])"))
    assert runner().measure(peek).log.endswith("None 128\n")
    named = run(run=python(ECHO, "${HF_TOKEN}"))
    assert "--pass-env HF_TOKEN" in runner().measure(named).error
    passed = runner(passed_variables=["HF_TOKEN"]).measure(named)
    assert passed.status == "ok"
    assert "made-up" not in passed.log and "['*************']" in passed.log


def test_a_toolchains_own_environment_comes_first(runner, tmp_path):
    program = tmp_path / "toolchains/demo/bin/true"
    program.parent.mkdir(parents=True)
    program.write_text("#!/bin/sh\necho mine\n")
    program.chmod(0o755)
    assert runner().measure(run(run=["true"])).log.endswith("mine\n")
    assert "mine" not in runner().measure(run(run=["true"], toolchain="other")).log


@pytest.mark.parametrize("name", ["../../../outside", "{tmp}/outside", "link/outside", "", "a\0"])
def test_no_file_is_written_outside_the_work_folder(runner, tmp_path, name):
    name = name.format(tmp=tmp_path)
    link = python("os.symlink(sys.argv[1], 'link')", tmp_path)
    result = runner().measure(run(**{"import": link}, compile_files={name: "text"}))
    assert "outside the work folder" in result.error
    assert [path.name for path in tmp_path.iterdir()] == ["work"]


def test_a_report_outside_the_work_folder_is_refused(runner, tmp_path):
    result = runner().measure(run(report={"format": "json", "path": "../../../new/report.json"}))
    assert "outside the work folder" in result.error
    assert not (tmp_path / "new").exists()


def test_a_timeout_ends_children_that_left_the_group_and_lost_their_parent(
    runner, tmp_path, monkeypatch
):
    code = """
if not os.fork():
    os.setsid()
    if os.fork():
        os._exit(0)
with open(sys.argv[1], 'a') as file:
    file.write(f'{os.getpid()}\\n')
time.sleep(120)
"""
    pids = tmp_path / "pids"
    pids.touch()

    class TimerOnceBothRun(threading.Timer):
        def run(self):
            while pids.read_text().count("\n") < 2 and not self.finished.is_set():
                time.sleep(0.01)
            super().run()

    monkeypatch.setattr(threading, "Timer", TimerOnceBothRun)
    result = runner().measure(run(run=python(code, pids), timeout_minutes=0.001))
    assert (result.status, result.metrics) == ("timeout", {})
    assert [psutil.pid_exists(int(pid)) for pid in pids.read_text().split()] == [False, False]


def test_an_interruption_as_the_tool_starts_ends_it(runner, monkeypatch):
    start, started = subprocess.Popen, []

    def start_and_interrupt(*arguments, **options):
        started.append(start(*arguments, **options))
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", start_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        runner().measure(run(run=python("time.sleep(120)")))
    assert started[0].poll() is not None


def test_only_the_run_stage_is_pinned(runner, tmp_path):
    cores = sorted(os.sched_getaffinity(0))
    code = "print(sorted(os.sched_getaffinity(0)), file=open(sys.argv[1], 'a'))"
    show = python(code, tmp_path / "cores")
    runner().measure(run(compile=show, run=show, pinned_cores=cores[-1:]))
    assert (tmp_path / "cores").read_text() == f"{cores}\n{cores[-1:]}\n"
    assert sorted(os.sched_getaffinity(0)) == cores


def test_a_core_that_the_host_lacks_fails_the_run(runner):
    result = runner().measure(run(pinned_cores=[min(os.sched_getaffinity(0)), 5000]))
    assert "pins cores" in result.error


@pytest.mark.parametrize("env", [{}, {"PWD": "${START_DIR}"}])
def test_commands_start_in_the_runs_folder_unless_the_stage_sets_pwd(
    runner, tmp_path, monkeypatch, env
):
    monkeypatch.chdir(tmp_path)
    record = run(run=python("print(os.getcwd(), os.environ['PWD'])"), run_env=env)
    start = tmp_path if env else tmp_path / "work/runs" / record.id
    assert runner().measure(record).log.endswith(f"{start} {start}\n")


def test_a_pwd_that_is_no_folder_fails_the_run(runner, tmp_path):
    result = runner().measure(run(run_env={"PWD": str(tmp_path / "gone")}))
    assert result.error == f"run: PWD: there is no folder {tmp_path / 'gone'}"


@pytest.mark.parametrize(
    ("variable", "value", "noted"),
    [
        ("GITHUB_HEAD_REF", "faster-conv", "faster-conv"),
        ("CI_MERGE_REQUEST_IID", "7", "7"),
        ("BUILDKITE_PULL_REQUEST", "7", "7"),
        ("BUILDKITE_PULL_REQUEST", "false", ""),
    ],
)
def test_a_result_notes_the_pull_request_of_its_job(runner, monkeypatch, variable, value, noted):
    monkeypatch.setattr(os, "environ", {variable: value})
    assert runner().measure(run(run=[])).pull_request == noted
