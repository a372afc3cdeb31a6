import json
from collections import Counter
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
import yaml
from django.core.management.base import CommandError

from benchmarks.exports import FORMATS
from benchmarks.filters import selected_matrix
from catalog.core.entries import Device, Model, Toolchain
from tests.support.catalogs import edit_stored, entry, generated, small, stored
from tests.support.ci import SERVICES, export_matrix, exported, jobs_of

pytestmark = pytest.mark.django_db
every_service = pytest.mark.parametrize("service", SERVICES)

AWKWARD = "-x $HOME ${{ secrets.A }} \\$B \\\\$C %D% $(e) 'f' \"g\" `h`: #i é😀"


def limit(monkeypatch, **limits):
    monkeypatch.setitem(FORMATS, "github", replace(FORMATS["github"], **limits))


def assert_each_run_is_in_one_job(jobs, *filters):
    seen = Counter()
    for job in jobs:
        share = exported(*job["args"])
        assert len(share) == job["runs"]
        assert {json.dumps(run["runner"]) for run in share} == {json.dumps(job["runner"])}
        assert job["timeout_minutes"] == min(7200, sum(r["timeout_minutes"] or 60 for r in share))
        for field in ("id", "module_id", "model", "compile_config", "execution_config", "device"):
            values = {run[field] for run in share}
            assert job.get(field) == (values.pop() if len(values) == 1 else None)
        seen.update(run["id"] for run in share)
    assert seen == Counter(run["id"] for run in exported(*filters))


@every_service
@pytest.mark.parametrize("sizes", [(1, 1, 1, 1), (4, 4, 4, 4), (257, 1, 1, 1), (100, 20, 25, 20)])
def test_matrices_of_any_size_give_valid_exports(service, sizes):
    stored(generated(*sizes))
    runs, jobs = selected_matrix({}).count(), jobs_of(service)
    assert runs in (1, 256, 257, 1_000_000)
    assert sum(job["runs"] for job in jobs) == runs
    assert len(jobs) == min(runs, FORMATS[service].max_jobs)
    assert len({job["name"] for job in jobs}) == len(jobs)
    assert max(len(" ".join(job["args"])) for job in jobs) < 100
    assert len(exported(*jobs[-1]["args"])) == jobs[-1]["runs"]


@every_service
def test_no_runs_give_a_valid_export_and_the_reason(service):
    stored(small())
    filters = ("--model=vision", "--device=phone")
    assert jobs_of(service, *filters) == []
    text, told = export_matrix("--format", service, *filters)
    assert "select no run" in told
    assert "onnx" in told
    if service == "github":
        assert text == '{"include": []}\n'
    else:
        assert len(yaml.safe_load(text).get("steps", yaml.safe_load(text))) == 1
    with pytest.raises(CommandError, match=r"(?s)select no run.*onnx"):
        export_matrix("--format", service, "--fail-if-empty", *filters)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("shape", [None, "run", "module", "device"])
def test_args_select_exactly_the_share(monkeypatch, shape, seed):
    stored(generated(3, 3, 2, 4, rules=8, seed=seed))
    limit(monkeypatch, max_jobs=256 if shape else 9)
    filters = [[], ["--shard=2/3"], ["--model=model-00001", "--model=tag:group-2"], []][seed]
    jobs = jobs_of("github", *filters, *([f"--group-by={shape}"] if shape else []))
    assert_each_run_is_in_one_job(jobs, *filters)
    field = {"run": "id", "module": "module_id", "device": "device"}.get(shape)
    if field:
        shapes = {(run[field], run["runner"]) for run in exported(*filters)}
        assert sorted((job[field], job["runner"]) for job in jobs) == sorted(shapes)
    else:
        assert 1 < len(jobs) <= 9


def test_backends_without_compile_configs_are_separate_modules():
    document = small()
    del document["suites"][0]["blocks"][0]["compile_configs"]
    document["backends"][1] |= {"device_kinds": []}
    document["execution_configs"] = [
        entry(f"{backend}-{n}", backends=[f"kiln/{backend}"])
        for backend in ("cpu", "gpu")
        for n in "12"
    ]
    stored(document)
    assert_each_run_is_in_one_job(jobs_of("github", "--group-by=module"))


def test_a_job_carries_what_its_runs_share():
    stored(small())
    edit_stored(Device, "phone", options={"arn": "farm:7"})
    (job,) = jobs_of("github", "--device=phone")
    assert job["name"] == "speech shaders single @ phone"
    assert (job["runner"], job["device_options"]) == (["android", "usb"], {"arn": "farm:7"})
    assert (job["toolchain"], job["backend"]) == ("kiln", "kiln/gpu")
    assert [f"--{name}={value}" for name, value in parse_qsl(job["query"])] == job["args"]


def test_a_job_from_a_file_can_ask_a_server_that_imported_it(api, tmp_path):
    stored(small())
    (path := tmp_path / "small.json").write_text(json.dumps(small()))
    (job,) = jobs_of("github", "--catalog", path, "--device=phone")
    assert api.get(f"matrix/?{job['query']}").json()["results"] == exported(*job["args"])


def test_large_jobs_are_packed_for_their_bytes():
    document = generated(50, 1, 1, 4)
    for device in document["devices"]:
        device["options"] = {"notes": "n" * 4000}
    stored(document)
    jobs = jobs_of("github")
    assert 50 < len(jobs) < 200
    assert sum(job["runs"] for job in jobs) == 200
    with pytest.raises(CommandError, match="bytes, and GitHub takes 490,000"):
        jobs_of("github", "--group-by=run")


@pytest.mark.parametrize(("most", "apart"), [(8, True), (7, False)])
def test_devices_share_a_job_only_where_they_must(monkeypatch, most, apart):
    stored(generated(3, 1, 1, 8))
    limit(monkeypatch, max_jobs=most)
    jobs = jobs_of("github")
    assert (len(jobs), all("device" in job for job in jobs)) == (most, apart)
    assert_each_run_is_in_one_job(jobs)


def test_a_timeout_beyond_the_services_is_cut_with_a_note():
    stored(generated(300, 1, 1, 1))
    text, told = export_matrix("--format=github", "--group-by=device")
    assert json.loads(text)["include"][0]["timeout_minutes"] == 7200
    assert "7,200 minutes, get that: 1 of 1" in told


def test_a_fixed_shape_fails_where_the_default_packs():
    stored(generated(257, 1, 1, 1))
    with pytest.raises(CommandError, match="more than the 256 jobs that GitHub takes"):
        jobs_of("github", "--group-by=module")


@pytest.mark.parametrize("limits", [{"max_jobs": 3}, {"max_bytes": 1000}])
def test_it_says_so_when_no_packing_fits(monkeypatch, limits):
    stored(generated(2, 2, 2, 4))
    limit(monkeypatch, **limits)
    with pytest.raises(CommandError, match="No packing fits"):
        jobs_of("github")


@pytest.mark.parametrize(
    ("service", "labelled", "unlabelled"),
    [
        ("github", ["os=android", "phones", "usb"], "ubuntu-latest"),
        ("gitlab", ["os=android", "phones", "usb"], []),
        ("buildkite", {"os": "android", "queue": "phones", "usb": "true"}, {}),
    ],
)
def test_runners_are_spelled_as_the_service_wants(service, labelled, unlabelled):
    stored(small())
    edit_stored(Device, "phone", runner=["os=android", "phones", "usb"])
    edit_stored(Device, "server", runner="")
    runners = {job["device"]: job["runner"] for job in jobs_of(service)}
    assert runners == {"phone": labelled, "server": unlabelled}
    assert "without a runner" in export_matrix("--format", service)[1]


@every_service
def test_names_and_flags_arrive_as_text(service):
    stored(small())
    lines = f"{AWKWARD}\nsecond line\u2028\\"
    edit_stored(Model, "vision", name=AWKWARD)
    edit_stored(Device, "server", runner="pool-$A", options={"note": lines})
    edit_stored(Toolchain, "kiln", compile=["kilnc", lines.replace("${{", "{{")])
    (job,) = jobs_of(service, f"--model={AWKWARD}", "--group-by=module")
    assert (job["model"], job["device_options"]) == (AWKWARD, {"note": lines})
    assert job["name"] == f"2 runs of {AWKWARD} fast @ server"
    assert job["runner"] in ("pool-$A", ["pool-$A"], {"queue": "pool-$A"})
    assert [run["model"] for run in exported(*job["args"])] == [AWKWARD] * 2
    (job,) = jobs_of(service, f"--model={AWKWARD}", "--stage=compile")
    assert job["compile"] == ["kilnc", lines.replace("${{", "{{")]


def test_gitlab_names_stay_short_and_apart():
    stored(small())
    edit_stored(Model, "vision", name="." + "v" * 254)
    assert len(jobs_of("gitlab")) == 5


@every_service
@pytest.mark.parametrize("models", [3, 300])
def test_compile_jobs_make_each_module_once(service, models):
    stored(generated(models, 2, 2, 2))
    edit_stored(Toolchain, "kiln", compile_runner="builder")
    jobs = jobs_of(service, "--stage=compile")
    assert sum(job["modules"] for job in jobs) == models * 2
    assert all(job["runner"] in ("builder", ["builder"], {"queue": "builder"}) for job in jobs)
    made = [module["id"] for job in jobs[:6] for module in exported(*job["args"])]
    assert len(made) == len(set(made)) == sum(job["modules"] for job in jobs[:6])


def test_github_output_is_appended(tmp_path, monkeypatch):
    stored(small())
    monkeypatch.delenv("GITHUB_OUTPUT", raising=False)
    with pytest.raises(CommandError, match="needs \\$GITHUB_OUTPUT"):
        export_matrix("--github-output")
    (path := tmp_path / "output").write_text("earlier=1\n")
    monkeypatch.setenv("GITHUB_OUTPUT", str(path))
    line, _ = export_matrix("--format=github", "--github-output")
    export_matrix("--github-output", "--model=vision", "--device=phone")
    empty = 'matrix={"include": []}\ncount=0\n'
    assert path.read_text() == f"earlier=1\nmatrix={line}count=5\n{empty}"
