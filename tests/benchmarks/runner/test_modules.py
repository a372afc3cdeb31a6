import os
import shutil

import pytest

from benchmarks.runner.batch import compile_all, measure_all
from tests.support.runs import digest, python, run, tally

COPY = "open(sys.argv[2], 'w').write(open(sys.argv[1]).read() + sys.argv[3])"
SHOW = "print(open(sys.argv[1]).read())"


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """Makes runs whose module is the model's text, imported and compiled for `${TARGET}`."""
    monkeypatch.setenv("TARGET", "arm")
    (tmp_path / "model").write_text("model")
    (tmp_path / "version").write_text("1.0")
    stages = {
        "source": "model",
        "version_command": python(SHOW, tmp_path / "version"),
        "import": python(COPY, "${MODEL_PATH}", "${IMPORTED_PATH}", " imported"),
        "compile": [
            python(COPY, "${IMPORTED_PATH}", "${MODULE_DIR}/out", " for ${TARGET}"),
            tally(tmp_path / "compiles"),
        ],
        "run": python(SHOW, "${MODULE_DIR}/out"),
    }
    return lambda name="a", **fields: run(name, **stages | fields)


def test_a_module_is_compiled_once_for_all_runs_and_later_runners(runner, compiled, tmp_path):
    first = runner()
    results = [first.measure(compiled("a")), first.measure(compiled("b"))]
    for result in [*results, runner().measure(compiled("c"))]:
        assert result.log.endswith("model imported for arm\n")
        assert (result.model_hash, result.tool_versions) == (digest("model"), {"demo": "1.0"})
    assert (tmp_path / "compiles").read_text() == "x"


@pytest.mark.parametrize("change", ["model", "version", "variable", "fingerprint"])
def test_the_same_id_is_compiled_again_after_a_change(
    runner, compiled, tmp_path, monkeypatch, change
):
    runner().measure(compiled())
    fields = {"module_fingerprint": "new"} if change == "fingerprint" else {}
    if change == "variable":
        monkeypatch.setenv("TARGET", "riscv")
    elif not fields:
        (tmp_path / change).write_text("new")
    assert runner().measure(compiled(**fields)).status == "ok"
    assert (tmp_path / "compiles").read_text() == "xx"


@pytest.mark.parametrize("command", [["./compiler"], ["sh", "${START_DIR}/compiler"]])
def test_a_rebuilt_compiler_of_the_same_version_compiles_again(
    runner, compiled, tmp_path, monkeypatch, command
):
    monkeypatch.chdir(tmp_path)
    compiler = tmp_path / "compiler"
    for build in ("old", "new"):
        compiler.write_text(f"#!/bin/sh\necho {build} > out\n")
        compiler.chmod(0o755)
        assert runner().measure(compiled(compile=command)).log.endswith(f"{build}\n\n")


def test_without_an_import_the_compiler_reads_the_model_itself(runner, compiled):
    assert runner().measure(compiled(**{"import": []})).log.endswith("model for arm\n")


def test_a_failed_compile_is_not_repeated_for_each_run_and_is_not_cached(runner, tmp_path):
    failing = [tally(tmp_path / "compiles"), python("sys.exit(1)")]
    first = runner()
    assert [first.measure(run(name, compile=failing)).status for name in "ab"] == ["failed"] * 2
    runner().measure(run(compile=failing))
    assert (tmp_path / "compiles").read_text() == "xx"


def test_a_machine_runs_modules_without_the_model_or_the_compiler(runner, compiled, tmp_path):
    broken = compiled("c", module="broken", compile=python("sys.exit('bad op')"))
    runs = [compiled("a"), compiled("b"), broken]
    outcomes = compile_all(runner(), runs, tmp_path / "made", lambda run: None)
    assert [outcome.state for outcome in outcomes] == ["compiled", "compiled", "failed"]

    modules = (tmp_path / "made").rename(tmp_path / "received")
    shutil.rmtree(tmp_path / "work")
    (tmp_path / "model").unlink()
    (tmp_path / "version").unlink()
    others = [compiled(module="absent"), compiled(module_fingerprint="edited")]
    outcomes = measure_all(runner(precompiled=modules), runs + others, {}, lambda run: None)
    good, _, failed, absent, stale = (outcome.result for outcome in outcomes)
    assert good.log.endswith("model imported for arm\n")
    assert (good.model_hash, good.tool_versions) == (digest("model"), {"demo (compile)": "1.0"})
    assert failed.log.endswith("bad op\n")
    assert "lacks the module" in absent.error
    assert "another definition" in stale.error


@pytest.mark.parametrize("change", ["model", "version"])
def test_a_result_does_not_hold_for_another_model_file_or_tool(runner, compiled, tmp_path, change):
    earlier = runner().measure(compiled())
    assert runner().still_holds(earlier, compiled())
    (tmp_path / change).write_text("new")
    assert not runner().still_holds(earlier, compiled())


@pytest.mark.parametrize("stage", ["compile", "run"])
def test_a_result_does_not_hold_once_its_tool_is_rebuilt(runner, tmp_path, monkeypatch, stage):
    monkeypatch.chdir(tmp_path)
    tool = tmp_path / "tool"
    tool.write_text("#!/bin/sh\n")
    record = run(**{stage: ["./tool"]})
    assert runner().measure(record).error == f"{stage}: {tool} is not executable"
    tool.chmod(0o755)
    earlier = runner().measure(record)
    for seconds_later, holds in [(-1, True), (1, False)]:
        os.utime(tool, (0, earlier.finished_at.timestamp() + seconds_later))
        assert runner().still_holds(earlier, record) == holds


def test_a_result_does_not_hold_once_a_newer_module_is_brought(runner, tmp_path):
    modules = tmp_path / "modules"
    runner().compile(run(), modules)
    earlier = runner(precompiled=modules).measure(run())
    [manifest] = modules.glob("*/benchgrid-module.json")
    for seconds_later, holds in [(-1, True), (1, False)]:
        os.utime(manifest, (0, earlier.finished_at.timestamp() + seconds_later))
        assert runner(precompiled=modules).still_holds(earlier, run()) == holds
