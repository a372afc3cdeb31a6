"""`probe` and `run_matrix` on a catalog in the database."""

import json
import sys

import pytest
from django.core.management import CommandError

from catalog import store
from catalog.core.documents import to_document
from catalog.core.entries import Device
from tests.support.calls import call, call_json
from tests.support.catalogs import entry, stored
from tests.support.runs import python
from tests.support.site import ROOT

pytestmark = pytest.mark.django_db

WRITE_REPORT = 'import sys; print(\'{"t": {"p50": "%s"}}\' % sys.argv[1], file=open("r.json", "w"))'
LATENCY = {"latency": {"path": "t.p50", "unit": "s"}}


def device(name):
    catalog = store.current()
    return to_document(catalog.find(Device, name), catalog)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(report=None):
        snake = {
            "name": "snake",
            "version_command": [sys.executable, "--version"],
            "run": [sys.executable, "-c", WRITE_REPORT, "${model.options.seconds}"],
            "report": report or {"format": "json", "path": "r.json", "metrics": LATENCY},
        }
        backends = [
            {"name": "plain", "device_kinds": ["cpu"]},
            {"name": "broken", "probe_command": ["false"]},
            {"name": "found-gpu", "device_kinds": ["gpu"], "probe_command": ["true"]},
            {"name": "any-gpu", "device_kinds": ["gpu"]},
        ]
        block = {"models": ["*"], "compile_configs": ["*"], "devices": ["tag:probed"]}
        catalog = {
            "version": 1,
            "terms": [{"vocabulary": "format", "name": "onnx"}]
            + [{"vocabulary": "device_kind", "name": name} for name in ("cpu", "gpu")],
            "toolchains": [snake, {"name": "absent", "run": ["no-such-tool"]}],
            "backends": [{"toolchain": "snake", **backend} for backend in backends]
            + [{"toolchain": "absent", "name": "plain"}],
            "models": [
                {"name": f"m{n}", "format": "onnx", "options": {"seconds": n}} for n in "12"
            ],
            "compile_configs": [
                {"name": name, "backend": f"{name}/plain"} for name in ("snake", "absent")
            ],
            "devices": [
                {"name": "card", "kind": "gpu", "hardware": "A100"},
                {"name": "rack", "kind": "cpu", "runner": "perf", "tags": ["probed"]},
            ],
            "suites": [{"name": "all", "blocks": [block]}],
        }
        (tmp_path / "catalog.json").write_text(json.dumps(catalog))
        call("import_catalog", "catalog.json")

    return load


def test_probe_tells_what_really_works(load):
    load()
    found = json.loads(call("probe", "--json"))
    absent, snake = found["toolchains"]
    assert found["cpu"] and found["cores"] >= 1
    assert not absent["installed"] and "no-such-tool" in absent["problem"]
    assert snake["version"].startswith("Python 3")
    assert snake["backends"] == ["found-gpu", "plain"]
    assert list(snake["missing_backends"]) == ["any-gpu", "broken"]


def test_probing_again_keeps_the_device_and_what_people_set(load):
    load()
    before = device("rack")
    call("probe", "--save", "RACK")
    after = device("rack")
    assert after.items() > before.items()
    assert after["backends"] == ["snake/plain"]
    call("probe", "--save", "rack")
    assert device("rack") == after


def test_a_gpu_is_not_described_as_the_hosts_processor(load):
    load()
    call("probe", "--save", "card")
    assert (device("card")["hardware"], device("card")["backends"]) == ("A100", ["snake/found-gpu"])


def test_probe_saves_into_an_empty_catalog():
    call("probe", "--save", "box")
    assert (device("box")["kind"], device("box")["tags"]) == ("cpu", ["probed"])


def test_a_new_device_runs_its_share_on_a_toolchain_that_is_only_data(load):
    load()
    call("probe", "--save", "box")
    filters = ("--device", "box", "--model", "m2")
    [result] = json.loads(call("run_matrix", *filters, "--json"))
    planned = json.loads(call("export_matrix", *filters))
    assert (result["id"], result["fingerprint"]) == (planned["id"], planned["fingerprint"])
    assert result["metrics"] == {
        "latency": {"value": 2000, "unit": "ms", "higher_is_better": False}
    }


@pytest.mark.parametrize("exported_stage", ["run", "compile"])
def test_toolchains_share_a_module_without_a_compile_config(tmp_path, exported_stage):
    """It is the model as it is, so neither toolchain has a part in it."""
    toolchains = [
        {"name": name, "version_command": python("print(1)"), "run": python(f"print('{name}')")}
        for name in "ab"
    ]
    block = {"models": ["*"], "execution_configs": ["*"], "devices": ["*"]}
    document = {
        "version": 1,
        "terms": [
            {"vocabulary": "format", "name": "onnx"},
            {"vocabulary": "device_kind", "name": "cpu"},
        ],
        "toolchains": toolchains,
        "backends": [{"toolchain": name, "name": "cpu"} for name in "ab"],
        "models": [entry("net", format="onnx")],
        "execution_configs": [entry(f"on-{name}", backends=[f"{name}/cpu"]) for name in "ab"],
        "devices": [entry("box", kind="cpu")],
        "suites": [{"name": "all", "blocks": [block]}],
    }
    stored(document)
    runs, folders = tmp_path / "runs.jsonl", ("--modules", tmp_path / "m", "--work-dir", tmp_path)
    call("export_matrix", "--stage", exported_stage, "--output", runs)

    call("run_matrix", runs, "--stage", "compile", *folders)
    results = call_json("run_matrix", "--stage", "run", *folders)

    assert [result["log"].split()[-1] for result in results] == ["a", "b"]
    assert [result["tool_versions"] for result in results] == [{"a": "1"}, {"b": "1"}]
    assert len([*(tmp_path / "m").iterdir()]) == 1


def test_filters_are_not_silently_ignored_beside_a_file():
    with pytest.raises(CommandError, match="a file or filters"):
        call("run_matrix", "runs.jsonl", "--model", "m1")


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        ({"format": "json", "metrics": {"latency": {"path": "t"}}}, "latency.unit"),
        ({"format": "json", "metrics": {"latency": {"path": "t", "units": "s"}}}, "'unit'"),
        ({"format": "json"}, "needs metrics"),
        ({"format": "benchgrid", "metrics": LATENCY}, "only the format json"),
    ],
)
def test_a_report_that_could_never_be_read_is_refused_when_saved(load, report, cause):
    with pytest.raises(CommandError, match=cause):
        load({"path": "r.json", **report})


def test_the_manuals_own_toolchain_runs(tmp_path, monkeypatch):
    manual = (ROOT / "docs/running.md").read_text().partition("### A toolchain of your own")[2]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gzip.yaml").write_text(manual.partition("```yaml\n")[2].partition("```")[0])
    call("probe", "--save", "this-host")
    call("import_catalog", "gzip.yaml")
    [result] = call_json("run_matrix", "--suite", "gzip", "--work-dir", "work")
    assert (result["status"], list(result["metrics"])) == ("ok", ["wall_time"])
