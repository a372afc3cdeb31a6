"""The Vulkan op table of an ExecuTorch that is installed, here or in another environment."""

import subprocess
import sys
from pathlib import Path

import orjson

from catalog.core.problems import BenchgridError
from catalog.files.source import Source
from catalog.ops.dialects import torch_op_name
from catalog.ops.graph import short_type

BACKEND = "executorch/vulkan"
TIMEOUT_SECONDS = 300


def installed_table(python: str = "") -> Source:
    """The table as a file, versioned by the release. This runs `python`: keep it from the API."""
    python = python or sys.executable
    script = Path(__file__).with_name("vulkan_registry.py")
    try:
        done = subprocess.run([python, script], capture_output=True, timeout=TIMEOUT_SECONDS)
    except OSError as error:
        raise BenchgridError(f"Cannot run {python}: {error.strerror}.") from error
    except subprocess.TimeoutExpired as error:
        raise BenchgridError(f"{python} did not answer in {TIMEOUT_SECONDS} seconds.") from error
    try:
        table = orjson.loads(_last_line(done.stdout))
        rows = [
            row
            | {"backend": BACKEND, "version": table["version"], "op": torch_op_name(row["op"])}
            | {"data_types": [short_type(name) for name in row["data_types"]]}
            for row in table["rows"]
        ]
    except (ValueError, TypeError, KeyError) as error:
        cause = _last_line(done.stderr) or "it printed no table"
        raise BenchgridError(
            f"{python} cannot read ExecuTorch's Vulkan registry: {cause}. "
            "Name the Python that has ExecuTorch with --python."
        ) from error
    return Source("ExecuTorch's registry.json", orjson.dumps(rows))


def _last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2]
