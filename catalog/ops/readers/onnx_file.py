"""ONNX models. Weights in other files are never opened."""

import subprocess
import sys
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO

import onnx
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]

from catalog.ops.graph import (
    Graph,
    Node,
    Tensor,
    check_nesting,
    check_nodes,
    count_uses,
    shaped,
    short_type,
)

INFERENCE_SECONDS = 120
_INFERENCE = """
import sys, onnx, onnx.inliner
model = onnx.inliner.inline_local_functions(onnx.load_model_from_string(sys.stdin.buffer.read()))
model = onnx.shape_inference.infer_shapes(model, data_prop=True)
sys.stdout.buffer.write(model.SerializeToString())
"""
_SIZED_BY_DATA = {"Compress", "NonMaxSuppression", "NonZero", "Unique"}
_LARGEST_SHAPE_CONSTANT = 1024


def read(file: BinaryIO) -> Graph:
    try:
        model = onnx.load_model_from_string(file.read())
    except DecodeError as error:
        raise ValueError(str(error)) from error
    if not (model.ir_version and model.HasField("graph")):
        raise ValueError("it has no graph")
    check_nodes(_Walk(model).size(model.graph.node))
    opsets = {_text(item.domain) or "ai.onnx": item.version for item in model.opset_import}
    inputs = [(_text(value.name), _tensor(value)) for value in _fed_inputs(model.graph)]
    walk = _Walk(_with_inferred_types(model))
    nodes = list(walk.graph_nodes(walk.model.graph, ChainMap()))
    # Inference also loses track of static shapes; only a dynamic source makes such a gap dynamic.
    if not (any(t.dynamic for _, t in inputs) or any(n.op in _SIZED_BY_DATA for n in nodes)):
        nodes = [Node(n.op, _static(n.inputs), _static(n.outputs)) for n in nodes]
    custom = {node.op for node in nodes if "." in node.op and not node.op.startswith("ai.onnx.")}
    return Graph("onnx", "onnx", count_uses(nodes), inputs, opsets, sorted(custom))


class _Walk:
    """Visits subgraphs too, and a function's body at each of its calls."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self.functions = {(f.domain, f.name, f.overload): f for f in model.functions}
        self._sizes: dict[tuple[str, str, str], int] = {}

    def size(self, nodes: Iterable[Any], depth: int = 0) -> int:
        """Counted before anything is inlined: functions that call others multiply."""
        check_nesting(depth)
        total = 0
        for node in nodes:
            called = (node.domain, node.op_type, node.overload)
            if called in self.functions and called not in self._sizes:
                self._sizes[called] = self.size(self.functions[called].node, depth + 1)
            total += 1 + self._sizes.get(called, 0)
            total += sum(self.size(graph.node, depth + 1) for graph in _subgraphs(node))
        return total

    def graph_nodes(self, graph: Any, outer: ChainMap[str, Tensor]) -> Iterator[Node]:
        values = {v.name: _tensor(v) for v in (*graph.input, *graph.output, *graph.value_info)}
        values |= {w.name: shaped(_type(w.data_type), w.dims) for w in graph.initializer}
        return self._nodes(graph.node, outer.new_child(values))

    def _nodes(self, nodes: Iterable[Any], values: ChainMap[str, Tensor]) -> Iterator[Node]:
        check_nesting(len(values.maps) - 2)
        for node in nodes:
            if function := self.functions.get((node.domain, node.op_type, node.overload)):
                unknown = dict.fromkeys(function.input, Tensor())
                yield from self._nodes(function.node, values.new_child(unknown))
            else:
                domain = "" if node.domain in ("", "ai.onnx") else f"{_text(node.domain)}."
                sides = (_named(node.input, values), _named(node.output, values))
                yield Node(domain + _text(node.op_type), *sides)
            for graph in _subgraphs(node):
                yield from self.graph_nodes(graph, values)


def _with_inferred_types(model: Any) -> Any:
    """Inference is native code that a damaged model can crash, so it gets a process of its own."""
    for weight in model.graph.initializer:
        if weight.ByteSize() > _LARGEST_SHAPE_CONSTANT:
            weight.CopyFrom(
                onnx.TensorProto(
                    name=weight.name,
                    data_type=weight.data_type,
                    dims=weight.dims,
                    data_location=onnx.TensorProto.EXTERNAL,
                )
            )
    try:
        inferred = subprocess.run(
            [sys.executable, "-P", "-c", _INFERENCE],
            input=model.SerializeToString(),
            capture_output=True,
            timeout=INFERENCE_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        return model  # Its ops are still known, with the types that the file itself declares.
    return onnx.load_model_from_string(inferred.stdout)


def _subgraphs(node: Any) -> Iterator[Any]:
    for attribute in node.attribute:
        if attribute.HasField("g"):
            yield attribute.g
        yield from attribute.graphs


def _fed_inputs(graph: Any) -> list[Any]:
    """Old models list their weights among the inputs."""
    weights = {weight.name for weight in graph.initializer}
    return [value for value in graph.input if value.name not in weights]


def _named(names: Iterable[str], values: Mapping[str, Tensor]) -> list[Tensor]:
    return [values.get(name, Tensor()) for name in names if name]


def _static(tensors: list[Tensor]) -> list[Tensor]:
    return [tensor._replace(dynamic=False) for tensor in tensors]


def _tensor(value: Any) -> Tensor:
    tensor = value.type.tensor_type
    if not tensor.HasField("shape"):
        return Tensor(_type(tensor.elem_type), None, dynamic=value.type.HasField("tensor_type"))
    sizes = (
        dim.dim_value
        if dim.HasField("dim_value") and dim.dim_value >= 0
        else _text(dim.dim_param) or "?"
        for dim in tensor.shape.dim
    )
    return shaped(_type(tensor.elem_type), sizes)


def _type(code: int) -> str:
    known = code and code in onnx.TensorProto.DataType.values()
    return short_type(onnx.TensorProto.DataType.Name(code)) if known else ""


def _text(value: str | bytes) -> str:
    """Protobuf hands over bytes where a string is not UTF-8; decoding them raises the error."""
    return value.decode() if isinstance(value, bytes) else value
