"""What this machine is, and what CI has it do."""

import os
import platform
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil
from msgspec import Struct

from benchmarks.reports.result import pull_request_name

_PULL_REQUEST_VARIABLES = ("GITHUB_HEAD_REF", "CI_MERGE_REQUEST_IID", "BUILDKITE_PULL_REQUEST")


class Host(Struct, frozen=True):
    hostname: str
    os: str
    architecture: str
    cpu: str
    cores: int
    threads: int
    memory_bytes: int


def describe_host() -> Host:
    threads = os.cpu_count() or 1
    return Host(
        hostname=platform.node(),
        os={"Darwin": "macos"}.get(platform.system(), platform.system().lower()),
        architecture=platform.machine(),
        cpu=processor_name(),
        cores=psutil.cpu_count(logical=False) or threads,
        threads=threads,
        memory_bytes=psutil.virtual_memory().total,
    )


def pull_request() -> str:
    """The one that this job of GitHub Actions, GitLab or Buildkite is for, if any."""
    names = (pull_request_name(os.environ.get(name, "")) for name in _PULL_REQUEST_VARIABLES)
    return next(filter(None, names), "")


@cache
def processor_name() -> str:
    with suppress(OSError, subprocess.CalledProcessError):
        if sys.platform == "darwin":
            command = ["sysctl", "-n", "machdep.cpu.brand_string"]
            return subprocess.check_output(command, text=True).strip()
        lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
        # Arm's Linux gives no name, only the part number of each kind of core.
        names = (value for key, _, value in lines if key.strip() in ("model name", "CPU part"))
        if name := " + ".join(dict.fromkeys(" ".join(name.split()) for name in names)):
            return name
    return platform.machine()
