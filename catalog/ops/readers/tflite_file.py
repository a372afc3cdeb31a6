"""TensorFlow Lite (LiteRT) models."""

from collections.abc import Iterator
from functools import cache
from typing import Any, BinaryIO

import tflite
from flatbuffers.number_types import Int32Flags

from catalog.ops.graph import Graph, Node, Tensor, check_nodes, count_uses, shaped, short_type

# Flatbuffer vectors may overlap, so a small file could otherwise list billions of items.
MAX_ITEMS = 10_000_000

_TYPES = {code: short_type(n) for n, code in vars(tflite.TensorType).items() if n.isupper()}
_FIELD_BUILTIN_CODE = 10


def read(file: BinaryIO) -> Graph:
    return _Reader(file.read()).graph()


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.model = tflite.Model.GetRootAs(data)
        self.custom_ops: set[str] = set()
        self.items = 0
        self.op = cache(self._op)

    def graph(self) -> Graph:
        check_nodes(self.model.SubgraphsLength())
        subgraphs = [self.model.Subgraphs(n) for n in range(self.model.SubgraphsLength())]
        if not subgraphs:
            raise ValueError("it has no graph")
        check_nodes(sum(subgraph.OperatorsLength() for subgraph in subgraphs))
        uses = count_uses(node for subgraph in subgraphs for node in self._nodes(subgraph))
        fed = [_item(subgraphs[0], "Tensors", n) for n in self._numbers(subgraphs[0], "Inputs")]
        inputs = [((tensor.Name() or b"").decode(), self._tensor(tensor)) for tensor in fed]
        return Graph("tflite", "tflite", uses, inputs, custom_ops=sorted(self.custom_ops))

    def _nodes(self, subgraph: Any) -> Iterator[Node]:
        @cache
        def tensor(index: int) -> Tensor:
            return self._tensor(_item(subgraph, "Tensors", index))

        for index in range(subgraph.OperatorsLength()):
            operator = subgraph.Operators(index)
            inputs, outputs = (
                [tensor(n) for n in self._numbers(operator, side) if n != -1]  # -1 is left out.
                for side in ("Inputs", "Outputs")
            )
            yield Node(self.op(operator.OpcodeIndex()), inputs, outputs)

    def _op(self, index: int) -> str:
        entry = _item(self.model, "OperatorCodes", index)
        # The code is the larger of two fields, and the library's accessor hides the newer one.
        newer = entry._tab.GetSlot(_FIELD_BUILTIN_CODE, 0, Int32Flags)
        code = max(entry.DeprecatedBuiltinCode(), newer)
        if code != tflite.BuiltinOperator.CUSTOM:
            return str(tflite.BUILTIN_OPCODE2NAME.get(code, f"BUILTIN_{code}"))
        name = str((entry.CustomCode() or b"CUSTOM").decode())
        self.custom_ops.add(name)
        return name

    def _tensor(self, tensor: Any) -> Tensor:
        sizes = self._numbers(tensor, "ShapeSignature") or self._numbers(tensor, "Shape")
        return shaped(_TYPES.get(tensor.Type(), ""), (n if n >= 0 else "?" for n in sizes))

    def _numbers(self, table: Any, vector: str) -> list[int]:
        length = getattr(table, f"{vector}Length")()
        self.items += length
        if self.items > MAX_ITEMS:
            raise ValueError(f"it lists more than {MAX_ITEMS:,} operands and dimensions")
        return getattr(table, f"{vector}AsNumpy")().tolist() if length else []


def _item(table: Any, vector: str, index: int) -> Any:
    """Flatbuffers check no index: past the end they read whatever lies there."""
    if not 0 <= index < getattr(table, f"{vector}Length")():
        raise ValueError(f"it refers to item {index} of {vector}, which it lacks")
    return getattr(table, vector)(index)
