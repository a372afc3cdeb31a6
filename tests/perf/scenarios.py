"""What `make bench` measures. Each scenario gets an installation with an empty catalog."""

import itertools
import random

from benchmarks.exports.lines import records
from benchmarks.matrix import matrix_of
from benchmarks.reports.metrics import Metric
from catalog.files.writing import dump
from catalog.starter import starter_sources
from tests.perf.measuring import seconds
from tests.support.catalogs import catalog_of, generated, key
from tests.support.results import lines_of, measured

PAGE = {"ms": 200}
AFTER_AN_EDIT = {"ms": 1000}


def starter(bench):
    """The starter catalog"""
    bench.command("import the starter", "import_catalog", *(s.name for s in starter_sources()))
    idle = bench.command("one that does nothing (composite_id)", "composite_id", "a", repeats=9)
    iree = ("--toolchain", "iree", "--format", "iree-execution")
    bench.command("IREE's 211 runs", "export_matrix", *iree, repeats=9, f=1.3 * idle / bench.unit)
    bench.request("IREE's 211 runs", "exports/iree-execution/?toolchain=iree", repeats=21, ms=15)
    one = {"keys": ["abc", "xyz"]}
    bench.request("one composite ID", "composite-ids/", "POST", json=one, repeats=51, ms=5)
    batch = [{"keys": [key(str(n)), key("config")]} for n in range(10_000)]
    bench.request("10,000 composite IDs", "composite-ids/", "POST", json=batch, ms=100)
    for work, route in {"front page": "/", "matrix": "/matrix/", "coverage": "/coverage/"}.items():
        bench.request(work, route, **PAGE)
    for arguments in (["check_catalog"], ["coverage"], ["export_catalog"], ["resolve", "mv2"]):
        bench.command(arguments[0], *arguments, repeats=3)


def million(bench):
    """1,000,000 runs: 1,000 models × 10 compile configs × 5 execution configs × 20 devices"""
    bench.load(generated(models=1000))
    for name in ("jsonl", "csv"):
        bench.command(name, "export_matrix", "--format", name, repeats=3, f=3, mb=150)
    bench.command("jsonl, to a file", "export_matrix", "-o", "runs.jsonl", f=3, mb=150)
    (bench.site.folder / "runs.jsonl").unlink()
    bench.command("iree-execution", "export_matrix", "--format=iree-execution", f=5, mb=300)
    for name in ("iree-compilation", "github", "gitlab", "buildkite"):
        bench.command(name, "export_matrix", "--format", name)
    bench.call("snapshots/")  # The worker is up, and has not yet read the catalog.
    first_byte = bench.call("exports/jsonl/", stream=True)
    bench.report("API: first byte of jsonl", first_byte.elapsed.total_seconds(), ms=500)
    first_byte.close()
    for name, limit in {"jsonl": 3, "csv": 3, "iree-execution": 5}.items():
        bench.request(name, f"exports/{name}/", repeats=1, f=limit)
    _parts(bench, {"device=device-00007": 50_000, "model=model-00500": 1000, "shard=7/100": 10_000})
    _look_up(bench)
    _edit_and_diff(bench, "models/model-00500/", {"source": "moved.onnx"}, 1000)
    _edit_and_diff(bench, "compile-configs/compile-00003/", {"flags": ["-O1"]}, 100_000)
    _edit_and_diff(bench, "toolchains/kiln/", {"version": "2"}, 1_000_000)


def ten_million(bench):
    """10,000,000 runs: the same with 10,000 models"""
    bench.load(generated(models=1000))
    tenth, _ = bench.process("export_matrix", repeats=3)
    bench.load(generated(models=10_000))
    bench.command("jsonl", "export_matrix", f=11 * tenth / bench.unit, mb=300)


def one_per_module(bench):
    """1,000,000 runs, one to a module: 10,000 models × 100 compile configs"""
    _any_shape(bench, generated(10_000, 100, 1, 1))


def own_commands(bench):
    """1,000,000 runs, one to a module, whose compile command names the model"""
    document = generated(10_000, 100, 1, 1)
    document["toolchains"][0]["compile"].append("--name=${model.name}")
    _any_shape(bench, document)


def few_modules(bench):
    """1,000,000 runs, 100,000 to a module: 500 execution configs × 200 devices"""
    document = generated(1, 10, 500, 200)
    document["toolchains"][0]["run"].append("--device=${device.name}")
    _any_shape(bench, document)


def many_devices(bench):
    """1,000,000 runs: 20 models on 2,000 devices"""
    _any_shape(bench, generated(20, 5, 5, 2000))


def many_rules(bench):
    """About 1,000,000 runs under 200 overlapping blocks, 500 rules and op checks"""
    _any_shape(bench, generated(1050, blocks=200, rules=500, ops=20))


def snapshots(bench):
    """Diffs and old IDs under 200 blocks and 500 rules, among 20 snapshots"""
    document = generated(1050, blocks=200, rules=500, ops=20)
    bench.load(document)
    departed = bench.call("matrix/?model=model-00000").json()["results"][0]["id"]
    for number in range(16):
        bench.call("snapshots/", "POST", json={"name": f"release-{number}"})
        bench.call(f"models/model-{number:05}/", "DELETE")
    rule = next(r for r in document["rules"] if "tag:" in str(r["match"]) and "extra_flags" in r)
    for route, changes in {
        f"rules/{rule['name']}/": {"extra_flags": ["--tune=9"]},
        "toolchains/kiln/": {"version": "2"},
    }.items():
        preview = bench.call(f"{route}?dry_run=true", "PATCH", json=changes).json()
        _edit_and_diff(bench, route, changes, preview["runs"]["redefined"])
    bench.call("devices/device-00000/", "PATCH", json={"os": "linux"})
    bench.command("resolve an ID of the oldest snapshot", "resolve", departed[:12], f=3)


def mostly_incompatible(bench):
    """1,000,000 runs out of 20,000,000 combinations"""
    document = generated(1000, 20, 5, 200)
    document["terms"] += [{"vocabulary": "architecture", "name": f"a{n}"} for n in range(20)]
    for number, config in enumerate(document["compile_configs"]):
        config["architectures"] = [f"a{number}"]
    for number, device in enumerate(document["devices"]):
        device["architecture"] = f"a{number % 20}"
    _any_shape(bench, document)


def large_catalog(bench):
    """10,000 entries and 1,000,000 runs"""
    document = generated(10_000, 10, 2, 5)
    (bench.site.folder / "catalog.yaml").write_bytes(dump(document, "yaml"))
    bench.command("import from YAML", "import_catalog", "catalog.yaml", f=4)
    bench.command("import again, unchanged", "import_catalog", "catalog.yaml", f=2)
    bench.command("export_catalog", "export_catalog")
    for name in ("csv", "xlsx"):
        sheet = ("--kind", "models", "--format", name, "-o", f"models.{name}")
        bench.command(f"models to {name}", "export_catalog", *sheet)
        bench.command(f"models from {name}, unchanged", "import_catalog", f"models.{name}", f=2)
    bench.command("check_catalog", "check_catalog")
    bench.command("snapshot", "snapshot", "first")
    cell = "model=model-05000&compile_config=compile-00003&device=device-00002"
    edits = itertools.count()
    for work, route in {
        "list of models": "models/?page=50",
        "search": "models/?search=model-05",
        "one model": "models/model-05000/",
        "matrix, a late page": "matrix/?page=9000",
        "explain": f"explain/?{cell}",
        "front page": "/",
        "list of models ": "/catalog/model/",
        "a model's page": f"/catalog/model/{key('model-05000')}/change/",
        "a device's page": f"/catalog/device/{key('device-00002')}/change/",
        "matrix": "/matrix/",
        "a cell": f"/runs/?{cell}",
        "search ": "/find/?q=model-05",
        "history": "/catalog/history/",
    }.items():
        bench.request(work.strip(), route, **PAGE)
        bench.call("models/model-00001/", "PATCH", json={"entry": f"edit_{next(edits)}"})
        bench.request(f"{work.strip()}, after an edit", route, repeats=1, **AFTER_AN_EDIT)
    _look_up(bench)
    _edit_in_admin(bench, "model", "model-05000", {"entry": "edited"}, 100)
    _edit_in_admin(bench, "device", "device-00002", {"os": "linux"}, 200_000)


def coverage(bench):
    """Coverage of 1,000 models of 30 ops on 20 backends"""
    document, rng = generated(1000, 20, 1, 1, ops=30), random.Random(0)
    names = [row["op"] for row in document["op_capabilities"]]
    document["backends"] = [
        {"toolchain": "kiln", "name": f"b{n}", "op_version": "1", "fallback": True}
        for n in range(20)
    ]
    document["op_capabilities"] = [
        {"backend": f"kiln/b{n}", "version": "1", "op": op}
        for n in range(20)
        for op in rng.sample(names, 80)
    ]
    for number, config in enumerate(document["compile_configs"]):
        config["backend"] = f"kiln/b{number}"
    bench.load(document)
    bench.command("coverage --json", "coverage", "--json", repeats=3, f=1)
    bench.request("coverage, first time", "coverage/", repeats=1, f=1)
    bench.request("coverage", "/coverage/", **PAGE)


def results(bench):
    """1,000,000 results: ten commits of 100,000 runs, with two metrics each"""
    document, rng = generated(models=100), random.Random(0)
    bench.load(document)
    runs = [
        (run["id"], run["name"], run["fingerprint"])
        for run in records(matrix_of(catalog_of(document)))
    ]
    file = bench.site.folder / "results.jsonl"

    def result(run_id, name, fingerprint, hour):
        latency = Metric(rng.gauss(10, 0.1), "ms", False, 0.2, 10)
        return measured(
            {"id": run_id, "fingerprint": fingerprint},
            hour=hour,
            name=name,
            metrics={"latency": latency, "cpu_time": latency},
            duration_seconds=2.5,
            host="rig",
            tool_versions={"kiln": "1.0"},
            model_hash="0" * 64,
        )

    for number in range(9):
        file.write_bytes(lines_of(result(*run, number) for run in runs))
        importing = ("import_results", file, "--commit", f"commit-{number}")
        if number in (0, 8):
            bench.command(f"record 100,000 onto {number * len(runs):,}", *importing, f=8)
        else:
            bench.site.run(*importing)
    bench.command("record the same again", *importing, f=8)
    last = lines_of(result(*run, 9) for run in runs)
    assert bench.api and bench.server
    duration = seconds(lambda: bench.call("results/?commit=commit-9", "POST", data=last))
    bench.report("API: record 100,000 onto 900,000", duration, f=8)
    bench.request("matrix, after new results", "/matrix/", repeats=1, **AFTER_AN_EDIT)
    for work, route in {
        "matrix": "/matrix/",
        "a run with its history": f"/runs/{runs[50_000][0]}/",
        "a model's results": f"/results/{key('model-00050')}/",
        "a page of results": "results/?commit=commit-9",
    }.items():
        bench.request(work, route, **PAGE)
    bench.command("compare", "compare", "commit-8", "commit-9", "--fail-on", "none")
    bench.command("export_results of a commit", "export_results", "--commit", "commit-9")
    bench.command("update_durations", "update_durations")
    bench.command("backup", "backup", "backup.jsonl.gz")


ALL = (
    *(starter, million, ten_million),
    *(one_per_module, own_commands, few_modules, many_devices, many_rules, mostly_incompatible),
    *(snapshots, large_catalog, coverage, results),
)


def _any_shape(bench, document):
    bench.load(document)
    for name in ("jsonl", "csv", "iree-execution"):
        bench.command(name, "export_matrix", "--format", name, f=5, mb=300)
    bench.command("github", "export_matrix", "--format", "github")
    bench.request("jsonl", "exports/jsonl/", repeats=1, f=5)
    bench.call("devices/device-00000/", "PATCH", json={"os": "shard"})
    first = ("jsonl of shard=7/100, after an edit", "exports/jsonl/?shard=7/100")
    bench.request(*first, repeats=1, f=0.03, ms=100)
    _parts(bench, {"shard=7/100": 10_000})
    for work, route in {"front page": "/", "matrix": "/matrix/"}.items():
        bench.call("devices/device-00000/", "PATCH", json={"os": work})
        bench.request(f"{work}, after an edit", route, repeats=1, **AFTER_AN_EDIT)
        bench.request(work, route, **PAGE)
    _look_up(bench)


def _parts(bench, runs_by_query):
    for query, runs in runs_by_query.items():
        bench.request(f"jsonl of {query}", f"exports/jsonl/?{query}", f=3 * runs / 1e6, ms=100)


def _look_up(bench):
    run_id = bench.call("matrix/?page=5000").json()["results"][0]["id"]
    bench.call("devices/device-00000/", "PATCH", json={"description": "Edited."})
    bench.request("a run by prefix, after an edit", f"runs/{run_id[:12]}/", repeats=1, f=3)
    bench.request("a run by prefix", f"runs/{run_id[:12]}/", ms=20)


def _edit_and_diff(bench, route, changes, runs):
    old, new, touched = f"before-{runs}", f"after-{runs}", {"f": 2 * runs / 1e6}
    bench.call("snapshots/", "POST", json={"name": old})
    work = f"an edit to {runs:,} runs"
    options = {"json": changes, "repeats": 1, "ms": 500, **touched}
    bench.request(f"preview {work}", f"{route}?dry_run=true", "PATCH", **options)
    bench.request(f"save {work}", route, "PATCH", **options)
    bench.call("snapshots/", "POST", json={"name": new})
    bench.command(f"diff --json of {work}", "diff", old, new, "--json", f=1 + touched["f"])


def _edit_in_admin(bench, kind, name, changes, runs):
    route = f"/catalog/{kind}/{key(name)}/change/"
    typed = bench.form(bench.call(route), "form:has([name=_version])") | changes

    def preview_and_save():
        confirmed = bench.form(bench.call(route, "POST", data=typed), "form:has([name=_revision])")
        bench.call(route, "POST", data=confirmed | {"_choice": "keep"}, allow_redirects=False)

    duration = seconds(preview_and_save)
    assert changes.items() <= bench.call(f"{kind}s/{name}/").json().items()
    bench.report(
        f"Admin: preview and save an edit to {runs:,} runs", duration, f=2 * runs / 1e6, ms=500
    )
