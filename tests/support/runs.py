"""Run records whose tools are small Python programs."""

import hashlib
import sys

import msgspec

from benchmarks.runner.records import Run


def python(code, *arguments):
    return [sys.executable, "-S", "-c", f"import os, sys, time\n{code}", *map(str, arguments)]


def tally(path):
    """A command that adds a character to the file each time that it runs."""
    return python("open(sys.argv[1], 'a').write('x')", path)


def digest(data):
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).hexdigest()


def record(name="a", module="m", **fields):
    return {
        "id": digest(name),
        "name": name,
        "module_id": digest(module),
        "fingerprint": digest(f"fingerprint of {name}"),
        "module_fingerprint": digest(f"fingerprint of {module}"),
        "toolchain": "demo",
        "run": python("pass"),
        **fields,
    }


def run(name="a", module="m", **fields):
    return msgspec.convert(record(name, module, **fields), Run)
