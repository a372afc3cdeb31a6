"""What a model file holds: its ops, inputs, data types and dynamic dimensions."""

import io
import struct
import zipfile
import zlib
from collections import Counter, defaultdict
from importlib import import_module
from typing import Any, BinaryIO

from catalog.core.problems import BenchgridError
from catalog.ops.graph import Graph, ModelFileError

# Neither a protobuf nor a flatbuffer can be larger. The weights in a .pt2 are never read.
MAX_BYTES = 2**31

_TITLES = {"onnx": "ONNX", "tflite": "TFLite", "pt2": ".pt2"}
# What the parsers raise when bytes or JSON are not laid out as the format says.
_DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError, OverflowError, RuntimeError),
    *(EOFError, OSError, struct.error, zipfile.BadZipFile, zlib.error),
)


def read_model(file: BinaryIO, name: str) -> Graph:
    """The graph in a seekable file, whose format is told by its content. Errors give `name`."""
    try:
        return _read(file, _format(file))
    except ModelFileError as error:
        raise BenchgridError(f"{name} {error}.") from error


def describe(graph: Graph) -> dict[str, Any]:
    """The graph as JSON."""
    ops: Counter[str] = Counter()
    dynamic: Counter[str] = Counter()
    by_type: dict[str, Counter[str]] = defaultdict(Counter)
    for use in graph.uses:
        ops[use.op] += use.count
        by_type[use.op][use.data_type or "unknown"] += use.count
        if use.dynamic:
            dynamic[use.op] += use.count
    types = {use.data_type for use in graph.uses} | {t.data_type for _, t in graph.inputs}
    return {
        "format": graph.format,
        "dialect": graph.dialect,
        "opsets": graph.opsets,
        "nodes": ops.total(),
        "ops": dict(ops.most_common()),
        "ops_by_data_type": {op: dict(counts) for op, counts in by_type.items()},
        "dynamic_ops": dict(dynamic),
        "custom_ops": graph.custom_ops,
        "data_types": sorted(types - {""}),
        "inputs": [
            {
                "name": name,
                "type": str(tensor),
                "data_type": tensor.data_type or None,
                "shape": None if tensor.shape is None else list(tensor.shape),
                "dynamic_dimensions": [
                    axis for axis, size in enumerate(tensor.shape or ()) if isinstance(size, str)
                ],
            }
            for name, tensor in graph.inputs
        ],
    }


def _format(file: BinaryIO) -> str:
    start = file.read(64)
    if not start:
        raise ModelFileError("is empty")
    if start[4:8] == b"TFL3":
        return "tflite"
    if start.startswith(b"PK\x03\x04"):
        return "pt2"
    if start.startswith(b"\x08"):  # The tag of `ir_version`, the first field.
        return "onnx"
    if start.startswith(b"version https://git-lfs"):
        raise ModelFileError("is a Git LFS pointer, not the model. Run `git lfs pull`")
    if start[4:6] == b"ET":
        raise ModelFileError("is a lowered ExecuTorch program. Inspect the .pt2 that it came from")
    raise ModelFileError("is not an ONNX, TFLite or .pt2 model")


def _read(file: BinaryIO, kind: str) -> Graph:
    if file.seek(0, io.SEEK_END) > MAX_BYTES and kind != "pt2":
        raise ModelFileError(f"is larger than {MAX_BYTES >> 30} GiB")
    file.seek(0)
    try:
        reader = import_module(f"catalog.ops.readers.{kind}_file")
    except ImportError as error:
        advice = f"needs the package {kind}: install Benchgrid with the extra [{kind}]"
        raise ModelFileError(advice) from error
    try:
        graph: Graph = reader.read(file)
    except _DAMAGE as error:
        cause = f" ({error!s:.200})" if type(error) in (ValueError, zipfile.BadZipFile) else ""
        raise ModelFileError(f"is damaged, or is no {_TITLES[kind]} model{cause}") from error
    return graph
