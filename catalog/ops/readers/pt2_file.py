"""Archives of `torch.export.save`. Only the graph's JSON is opened: the rest holds pickles."""

import re
import zipfile
from collections.abc import Iterator
from typing import Any, BinaryIO

import orjson

from catalog.ops import dialects
from catalog.ops.graph import Graph, ModelFileError, Node, Tensor, check_nesting, count_uses, shaped

MAX_UNPACKED_BYTES = 256 * 2**20

# The second is where PyTorch kept the graph up to 2.7.
_GRAPH_FILE = re.compile(r"([^/]+/)?(models/[^/]+|serialized_exported_program)\.json")
_TYPES = {
    1: "ui8",
    2: "i8",
    3: "i16",
    4: "i32",
    5: "i64",
    6: "f16",
    7: "f32",
    8: "f64",
    9: "complex32",
    10: "complex64",
    11: "complex128",
    12: "bool",
    13: "bf16",
    28: "ui16",
    29: "f8e4m3fn",
    30: "f8e5m2",
    31: "f8e4m3fnuz",
    32: "f8e5m2fnuz",
    33: "f8e8m0fnu",
    34: "ui32",
    35: "ui64",
}
_OWN_NAMESPACES = ("aten.", "higher_order.", "math.", "operator.", "prims.", "torch.")


def read(file: BinaryIO) -> Graph:
    programs = _programs(file)
    graphs = [program["graph_module"]["graph"] for program in programs]
    uses = count_uses(node for graph in graphs for node in _nodes(graph))
    specs = programs[0]["graph_module"]["signature"]["input_specs"]
    fed = _tensor_names([spec["user_input"]["arg"] for spec in specs if "user_input" in spec])
    inputs = [(name, _tensor(graphs[0]["tensor_values"][name])) for name in fed]
    ops = {use.op for use in uses}
    opsets = {name: int(n) for name, n in programs[0].get("opset_version", {}).items()}
    custom = sorted(op for op in ops if not op.startswith(_OWN_NAMESPACES))
    return Graph("pt2", dialects.of_torch_ops(ops), uses, inputs, opsets, custom)


def _programs(file: BinaryIO) -> list[Any]:
    with zipfile.ZipFile(file) as archive:
        members = [item for item in archive.infolist() if _GRAPH_FILE.fullmatch(item.filename)]
        if not members:
            raise ModelFileError("is a zip file without the graph that torch.export.save writes")
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise ModelFileError(f"has a graph of over {MAX_UNPACKED_BYTES >> 20} MiB unpacked")
        if any(member.compress_type > zipfile.ZIP_DEFLATED for member in members):
            raise ValueError("it is compressed in a way that PyTorch does not read")
        # Reading the stated size, and no more, bounds a member that understates it.
        return [orjson.loads(archive.open(item).read(item.file_size)) for item in members]


def _nodes(graph: Any, depth: int = 0) -> Iterator[Node]:
    check_nesting(depth)
    values = {name: _tensor(meta) for name, meta in graph["tensor_values"].items()}
    for node in graph["nodes"]:
        arguments = [item["arg"] for item in node["inputs"]]
        inputs, outputs = (
            [values[name] for name in _tensor_names(side) if name in values]
            for side in (arguments, node["outputs"])
        )
        target = node["target"]
        if "higher_order.auto_functionalized" in target:  # Wraps an op that writes to its inputs.
            target = arguments[0]["as_operator"]
        yield Node(dialects.torch_op_name(target), inputs, outputs)
        for argument in arguments:
            if "as_graph" in argument:
                yield from _nodes(argument["as_graph"]["graph"], depth + 1)


def _tensor_names(arguments: list[Any]) -> Iterator[str]:
    for argument in arguments:
        if "as_tensor" in argument:
            yield argument["as_tensor"]["name"]
        yield from (tensor["name"] for tensor in argument.get("as_tensors", ()))
        yield from _tensor_names(argument.get("as_optional_tensors", []))


def _tensor(meta: Any) -> Tensor:
    sizes = (
        int(size["as_int"]) if "as_int" in size else _symbol(size["as_expr"]["expr_str"])
        for size in meta["sizes"]
    )
    return shaped(_TYPES.get(meta["dtype"], ""), sizes)


def _symbol(expression: str) -> str:
    plain = re.match(r"Symbol\('(\w+)'", expression)
    return plain[1] if plain else "?"
