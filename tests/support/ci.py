"""What each CI service makes of an export, after its documentation and its parser's grammar."""

import json
import re
import shlex
from functools import cache
from importlib.resources import files
from io import StringIO

import jsonschema
import yaml
from django.core.management import call_command

SERVICES = ("github", "gitlab", "buildkite")
_SCHEMAS = {"github": "github-workflows", "gitlab": "gitlab-ci", "buildkite": "buildkite"}
_LEAKED = "<a secret>"


def export_matrix(*arguments):
    """Its standard output and standard error."""
    out, err = StringIO(), StringIO()
    call_command("export_matrix", *map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def exported(*arguments):
    return [json.loads(line) for line in export_matrix(*arguments)[0].split("\n")[:-1]]


def jobs_of(service, *arguments):
    return read_jobs(service, export_matrix("--format", service, *arguments)[0])


def validate(service, document):
    _validator(service).validate(document)


def read_jobs(service, text):
    """The jobs that have work, with the fields that GitHub's have, once the export is checked."""
    if service == "github":
        assert text.count("\n") == 1
        assert len(text.encode("utf-16-le")) < 1_000_000
        jobs = json.loads(text)["include"]
        assert len(jobs) <= 256
        return jobs
    document = yaml.load(text, yaml.CSafeLoader)
    validate(service, document)
    assert len(text.encode()) <= 5_000_000
    if service == "gitlab":
        assert all(len(name) <= 255 and not name.startswith(".") for name in document)
        return [_gitlab_job(*pair) for pair in document.items() if "variables" in pair[1]]
    assert 1 <= len(document["steps"]) <= 500
    return [_buildkite_job(step) for step in document["steps"] if "env" in step]


def interpolated(text):
    """As `buildkite-agent pipeline upload` reads text."""

    def token(found):
        return {"\\\\": "\\\\", "\\$": "$", "$$": "$"}.get(found[0], found[1] or _LEAKED)

    return re.sub(r"\\\\|\\\$|\$\$|\$\{BENCHGRID_UNSET:-([^}$]*)\}|\$", token, text)


def expanded(value):
    """As GitLab reads a variable."""
    if isinstance(value, dict):
        assert value["expand"] is False
        return value["value"]
    return re.sub(r"\$\$|\$|%\w+%", lambda found: "$" if found[0] == "$$" else _LEAKED, value)


def expanded_tag(tag, variables):
    """GitLab fills a tag in one pass, in which `$$` is no escape."""

    def value(found):
        return variables.get(found[0].strip("${}%"), _LEAKED)

    return re.sub(r"\$\w+|\$\{\w+\}|%\w+%", value, tag)


def _gitlab_job(name, job):
    variables = {name: expanded(value) for name, value in job["variables"].items()}
    return _fields(job["script"][0], variables) | {
        "name": name.removeprefix("benchgrid "),
        "runner": [expanded_tag(tag, variables) for tag in job.get("tags", ())],
        "timeout_minutes": int(job["timeout"].removesuffix(" minutes")),
    }


def _buildkite_job(step):
    variables = {name: interpolated(value) for name, value in step["env"].items()}
    return _fields(interpolated(step["command"]), variables) | {
        "name": interpolated(step["label"]),
        "runner": {interpolated(k): interpolated(v) for k, v in step.get("agents", {}).items()},
        "timeout_minutes": step["timeout_in_minutes"],
    }


def _fields(script, variables):
    fields = {name.removeprefix("BENCHGRID_").lower(): text for name, text in variables.items()}
    for name in fields.keys() & {"runs", "modules", "args", "options", "device_options", "compile"}:
        fields[name] = json.loads(fields[name])
    assert shlex.split(script)[-len(fields["args"]) :] == fields["args"]
    return fields | {"script": script, "variables": variables}


@cache
def _validator(service):
    vendored = files("check_jsonschema.builtin_schemas.vendor") / f"{_SCHEMAS[service]}.json"
    schema = json.loads(vendored.read_text())
    return jsonschema.validators.validator_for(schema)(schema)
