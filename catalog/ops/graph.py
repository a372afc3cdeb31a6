"""A model's graph in the terms that all formats share, and its nodes counted by op."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from catalog.core.entries import OpUse
from catalog.core.problems import BenchgridError

MAX_NODES = 1_000_000
MAX_NESTING = 30

_CASTS = {"Cast", "CAST", "aten._to_copy.default", "dim_order_ops._to_dim_order_copy.default"}
_SHORT_TYPES = {"float": "f32", "double": "f64", "half": "f16", "long": "i64"}
_SHORT_PREFIXES = {"bfloat": "bf", "float": "f", "uint": "ui", "int": "i"}


class ModelFileError(BenchgridError):
    """Why a file cannot be read, worded to follow the file's name."""


class Tensor(NamedTuple):
    data_type: str = ""
    shape: tuple[int | str, ...] | None = None
    """The sizes, with a symbol or `?` for a dynamic one. None if the rank is unknown."""
    dynamic: bool = False

    def __str__(self) -> str:
        sizes = (
            ["*"] if self.shape is None else [s if isinstance(s, int) else "?" for s in self.shape]
        )
        return "x".join(map(str, (*sizes, self.data_type or "?")))


class Node(NamedTuple):
    op: str
    inputs: list[Tensor]
    outputs: list[Tensor]


@dataclass(frozen=True)
class Graph:
    format: str
    dialect: str
    uses: tuple[OpUse, ...]
    inputs: list[tuple[str, Tensor]]
    opsets: dict[str, int] = field(default_factory=dict)
    custom_ops: list[str] = field(default_factory=list)


def shaped(data_type: str, sizes: Iterable[int | str]) -> Tensor:
    shape = tuple(sizes)
    return Tensor(data_type, shape, any(isinstance(size, str) for size in shape))


@lru_cache(maxsize=256)
def short_type(name: str) -> str:
    """One spelling for a data type: `torch.float32`, `FLOAT` and `fp32` are all `f32`."""
    name = name.lower().removeprefix("torch.")
    if name.startswith("fp"):
        return f"f{name[2:]}"
    for prefix, short in _SHORT_PREFIXES.items():
        if name.startswith(prefix) and name[len(prefix) :][:1].isdigit():
            return short + name[len(prefix) :]
    return _SHORT_TYPES.get(name, name)


def use_of(node: Node) -> OpUse:
    """What an op table can say something about: the node's type, and whether a shape is dynamic."""
    tensors = (*node.inputs, *node.outputs)
    types = [side[0].data_type for side in (node.inputs, node.outputs) if side]
    operand, result = (types[0], types[-1]) if types else ("", "")
    # The result says nothing of what a comparison needs, nor does it for a cast back to f32.
    data_type = operand if result == "bool" or (result == "f32" and node.op in _CASTS) else result
    return OpUse(op=node.op, data_type=data_type, dynamic=any(t.dynamic for t in tensors))


def count_uses(nodes: Iterable[Node]) -> tuple[OpUse, ...]:
    counts: Counter[OpUse] = Counter()
    for seen, node in enumerate(nodes, 1):
        check_nodes(seen)
        if not node.op.strip() or not node.op.isprintable():
            raise ValueError("an op has no readable name")
        counts[use_of(node)] += 1
    uses = (replace(use, count=count) for use, count in counts.items())
    return tuple(sorted(uses, key=lambda use: (use.op, use.data_type, use.dynamic)))


def check_nodes(count: int) -> None:
    if count > MAX_NODES:
        raise ModelFileError(f"has more than {MAX_NODES:,} nodes")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise ModelFileError(f"nests subgraphs or functions more than {MAX_NESTING} deep")
