"""Each service's file, its limits, and the escaping that keeps users' text from being code."""

import json
import re
import shlex
from collections.abc import Callable
from typing import Any

from benchmarks.exports.ci.jobs import Job, Service
from benchmarks.matrix.selection import labels_of

_DAY = 24 * 60
_GITHUB_RUNNER = "ubuntu-latest"
_IDLE_NAME, _IDLE_COMMAND = "no runs", "echo 'The filters select no run.'"
_EXPANDED_BY_GITLAB = re.compile("[$%]")
_NOT_PLAIN_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff]")


def _github(jobs: list[Job], command: str) -> bytes:
    """In ASCII, so that its bytes are the characters that GitHub counts.

    `fromJSON` evaluates nothing. `${{` is escaped in case the line is pasted into a script.
    """
    include = [
        {"name": job.name, "runner": job.runner or _GITHUB_RUNNER}
        | {"timeout_minutes": job.timeout_minutes, **job.fields()}
        for job in jobs
    ]
    text = json.dumps({"include": include}, separators=(",", ":") if jobs else None)
    return text.replace("${{", r"$\u007b{").encode() + b"\n"


def _gitlab(jobs: list[Job], command: str) -> bytes:
    """GitLab expands variables and tags, and leaves a script to the shell."""

    def variable(text: str) -> Any:
        return {"value": text, "expand": False} if _EXPANDED_BY_GITLAB.search(text) else text

    def definition(job: Job) -> dict[str, Any]:
        tags, variables = list(labels_of(job.runner)), _environment(job, variable)
        for position, label in enumerate(tags):
            # A tag has no escape, not even `$$`, but what a variable puts in it stays as it is.
            if _EXPANDED_BY_GITLAB.search(label):
                tags[position] = f"$BENCHGRID_TAG_{position}"
                variables[f"BENCHGRID_TAG_{position}"] = variable(label)
        return {
            "script": [f"{command} {shlex.join(job.args)}"],
            **({"tags": tags} if tags else {}),
            "timeout": f"{job.timeout_minutes} minutes",
            "variables": variables,
        }

    # The first word keeps a name from being a keyword, or hidden by a leading dot.
    pipeline = {f"benchgrid {job.name}": definition(job) for job in jobs}
    idle = {"script": [_IDLE_COMMAND], "inherit": {"default": ["image", "tags"]}}
    # A job without rules is left out of the child of a merge request's pipeline.
    always = {"rules": [{"when": "on_success"}]}
    return _yaml({name: job | always for name, job in (pipeline or {_IDLE_NAME: idle}).items()})


def _buildkite(jobs: list[Job], command: str) -> bytes:
    steps = [
        {
            "label": _uninterpolated(job.name),
            "command": _uninterpolated(f"{command} {shlex.join(job.args)}"),
            **({"agents": _agents(job)} if job.runner else {}),
            "timeout_in_minutes": job.timeout_minutes,
            "env": _environment(job, _uninterpolated),
        }
        for job in jobs
    ]
    return _yaml({"steps": steps or [{"label": _IDLE_NAME, "command": _IDLE_COMMAND}]})


def _agents(job: Job) -> dict[str, str]:
    """`key=value` is an agent's tag. Of other labels the first is the queue, and the rest true."""
    labels = [_uninterpolated(label) for label in labels_of(job.runner)]
    tags = dict(label.split("=", 1) for label in labels if "=" in label)
    for label in labels:
        if "=" not in label:
            tags |= {label: "true"} if "queue" in tags else {"queue": label}
    return tags


def _uninterpolated(text: str) -> str:
    r"""Buildkite reads `$$` and `\$` as `$`, and leaves `\\` alone.

    So a lone backslash before a `$` has no escape, and is written as an unset variable's default.
    """

    def escaped(found: re.Match[str]) -> str:
        pairs, lone = divmod(len(found[1]), 2)
        return "\\\\" * pairs + r"${BENCHGRID_UNSET:-\}" * lone + "$$"

    return re.sub(r"(?<!\\)(\\*)\$", escaped, text)


def _environment(job: Job, escape: Callable[[str], Any]) -> dict[str, Any]:
    return {
        f"BENCHGRID_{name.upper()}": escape(
            value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
        )
        for name, value in job.fields().items()
    }


def _yaml(document: dict[str, Any]) -> bytes:
    """As JSON, which every YAML parser reads alike: no text can pass for a number or a date."""
    text = json.dumps(document, indent=1, ensure_ascii=False)
    return _NOT_PLAIN_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode() + b"\n"


SERVICES = {
    "github": Service(
        "GitHub",
        _github,
        "application/json",
        "json",
        max_jobs=256,
        max_bytes=490_000,  # A job's outputs hold 1 MB together, at two bytes a character.
        max_minutes=5 * _DAY,
        default_runner=_GITHUB_RUNNER,
    ),
    "gitlab": Service(
        "GitLab",
        _gitlab,
        "application/yaml",
        "yml",
        max_jobs=400,  # The free plan has 500 in all of a project's active pipelines.
        max_bytes=1_000_000,  # The artifact may hold 5 MB, but its parsed YAML only 2 MB.
        max_minutes=28 * _DAY,
        default_runner="any runner that takes untagged jobs",
        jobs_are_a_quota=True,
    ),
    "buildkite": Service(
        "Buildkite",
        _buildkite,
        "application/yaml",
        "yml",
        max_jobs=500,
        max_bytes=5_000_000,
        max_minutes=28 * _DAY,
        default_runner="the default queue",
    ),
}
