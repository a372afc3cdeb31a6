"""The examples of docs/ci.md, read from the page and carried out on real exports."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest
import yaml

from tests.support.catalogs import catalog_of, runs_of, small
from tests.support.ci import read_jobs, validate
from tests.support.runs import python
from tests.support.site import ROOT

FILES = dict(re.findall(r"```\w+\n# (\.\S+)\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.S))
WORKFLOW = ".github/workflows/benchmarks.yml"
AWKWARD = "-v $(touch x) ${{ y }} 'z' \\$HOME"


def example(path):
    # YAML 1.1 reads the key `on` as true.
    return {"on" if key is True else key: v for key, v in yaml.safe_load(FILES[path]).items()}


class Machines:
    """Gives each job a fresh checkout, and a shell in which `benchgrid` has no database."""

    def __init__(self, site):
        self.site, self.folder, self.jobs = site, site.folder, 0
        self.compiled = self.folder / "compiled"
        self.compiled.touch()
        compile_code = "open('m.bin', 'w').write(sys.argv[1]); open(sys.argv[2], 'a').write('x')"
        run_code = "assert open(sys.argv[1]).read() == sys.argv[2]"
        self.catalog = small()
        self.catalog["toolchains"][0] |= {
            "compile": python(compile_code, "${model.name}", self.compiled),
            "run": python(run_code, "${MODULE_DIR}/m.bin", "${model.name}"),
        }
        self.catalog["execution_configs"].pop()
        self.catalog["models"][0]["name"] = AWKWARD
        (tools := self.folder / "bin").mkdir()
        programs = {"benchgrid": shlex.join(site.program), "pip": "true", "buildkite-agent": "true"}
        for name, program in programs.items():
            (tools / name).write_text(f'#!/bin/sh\nexec {program} "$@"\n')
            (tools / name).chmod(0o755)
        self.path = f"{tools}{os.pathsep}{os.environ['PATH']}"

    def checkout(self):
        self.jobs += 1
        folder = self.folder / f"job-{self.jobs}"
        files = FILES | {"benchmarks.yaml": json.dumps(self.catalog)}
        for name, text in (files | {m["source"]: "" for m in self.catalog["models"]}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        return folder

    def shell(self, script, folder, env=()):
        own = {"PATH": self.path, "BENCHGRID_HOME": str(folder / "home"), "DATABASE_URL": ""}
        done = subprocess.run(
            ["bash", "-e", "-c", script],
            cwd=folder,
            env=os.environ | own | dict(env),
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def assert_measured_once(self, files):
        results = [json.loads(line) for file in files for line in file.read_text().splitlines()]
        assert sorted((result["id"], result["status"]) for result in results) == [
            (run_id, "ok") for run_id in sorted(runs_of(catalog_of(self.catalog)))
        ]


class GitHub:
    """As much of GitHub Actions as the example uses. Anything else in it fails the test."""

    def __init__(self, machines):
        self.machines, self.needs, self.artifacts = machines, {}, machines.folder / "artifacts"

    def run(self, workflow):
        for name, job in workflow["jobs"].items():
            needed = [job["needs"]] if isinstance(job.get("needs"), str) else job.get("needs", [])
            context = {"needs": {other: self.needs[other] for other in needed}}
            self.needs[name] = {}
            if "if" in job and not self.holds(job["if"], context):
                continue
            cells = self.filled(job["strategy"]["matrix"], context) if "strategy" in job else None
            assert cells is None or cells["include"], "GitHub refuses an empty matrix"
            for index, cell in enumerate(cells["include"] if cells else [{}]):
                own = context | {"matrix": cell, "strategy": {"job-index": index}, "steps": {}}
                assert self.filled(job["runs-on"], own)
                assert self.filled(job.get("timeout-minutes", 360), own) > 0
                folder = self.machines.checkout()
                for step in job["steps"]:
                    self.step(step, folder, own)
                self.needs[name] = {"outputs": self.filled(job.get("outputs", {}), own)}

    def step(self, step, folder, context):
        given = self.filled(step.get("with", {}), context)
        match step.get("uses", "").partition("@")[0]:
            case "":
                assert "${{" not in step["run"]
                (outputs := folder / "step-outputs").write_text("")
                env = self.filled(step.get("env", {}), context) | {"GITHUB_OUTPUT": str(outputs)}
                self.machines.shell(step["run"], folder, env)
                pairs = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
                context["steps"][step.get("id")] = {"outputs": pairs}
            case "actions/upload-artifact":
                (artifact := self.artifacts / given["name"]).mkdir(parents=True)
                if (path := folder / given["path"]).is_dir():
                    shutil.copytree(path, artifact, dirs_exist_ok=True)
                else:
                    shutil.copy(path, artifact)
            case "actions/download-artifact":
                assert given["merge-multiple"]
                for artifact in self.artifacts.glob(given["pattern"]):
                    shutil.copytree(artifact, folder / given["path"], dirs_exist_ok=True)
            case action:
                assert action == "actions/checkout"

    def holds(self, condition, context):
        path = re.fullmatch(r"\$\{\{ (?:!cancelled\(\) && )?(\S+) > 0 \}\}", condition)[1]
        return int(self.value(path, context)) > 0

    def filled(self, item, context):
        if isinstance(item, dict):
            return {name: self.filled(value, context) for name, value in item.items()}
        if found := isinstance(item, str) and re.fullmatch(r"(.*)\$\{\{ (\S+) \}\}", item):
            value = self.value(found[2], context)
            return f"{found[1]}{value}" if found[1] else value
        return item

    def value(self, expression, context):
        if call := re.fullmatch(r"(\w+)\((.*)\)", expression):
            function = {"fromJSON": json.loads, "toJSON": json.dumps}[call[1]]
            return function(self.value(call[2], context))
        for name in expression.split("."):
            context = context[name]
        return context


@pytest.fixture
def machines(site):
    return Machines(site)


@pytest.mark.parametrize(
    ("service", "path"),
    [
        ("github", WORKFLOW),
        ("gitlab", ".gitlab-ci.yml"),
        ("gitlab", ".gitlab/benchmarks.yml"),
        ("buildkite", ".buildkite/pipeline.yml"),
    ],
)
def test_the_examples_meet_the_services_schemas(service, path):
    validate(service, example(path))


@pytest.mark.skipif(not shutil.which("jq"), reason="jq is absent")
def test_github_compiles_each_module_once_and_measures_each_run_once(machines):
    (github := GitHub(machines)).run(example(WORKFLOW))
    machines.assert_measured_once(github.artifacts.glob("results-*/results.jsonl"))
    assert machines.compiled.read_text() == "xxx"


def test_github_starts_no_job_for_an_empty_matrix(machines):
    machines.catalog["suites"] = []
    GitHub(machines).run(example(WORKFLOW))
    assert machines.jobs == 2


@pytest.mark.parametrize("service", ["gitlab", "buildkite"])
def test_a_generated_pipeline_measures_each_run_once(machines, service):
    if service == "gitlab":
        plan = example(".gitlab-ci.yml")["plan"]["script"]
    else:
        plan = example(".buildkite/pipeline.yml")["steps"][0]["commands"]
    machines.shell("\n".join(plan), folder := machines.checkout())
    for job in read_jobs(service, (folder / "jobs.yml").read_text()):
        machines.shell(job["script"], machines.checkout(), job["variables"])
    machines.assert_measured_once(machines.folder.glob("job-*/results.jsonl"))
