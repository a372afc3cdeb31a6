"""The sets of names that ops go by, and the way from PyTorch's to ExecuTorch's."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

import orjson

ATEN = "aten"
"""Straight from `torch.export`: `conv2d` and `linear` have yet to be decomposed."""
CORE_ATEN = "core-aten"
"""After `run_decompositions()`. It turns into the edge dialect by renaming alone."""
EDGE = "edge"
TORCH = (ATEN, CORE_ATEN, EDGE)

_VIEWS = {
    *("alias", "as_strided", "diagonal", "expand", "permute", "select", "slice"),
    *("split_with_sizes", "squeeze", "unfold", "unsqueeze", "view"),
    *("view_as_complex", "view_as_real"),
}
_DIM_ORDER_OPS = {
    "aten._to_copy.default": "dim_order_ops._to_dim_order_copy.default",
    "aten.clone.default": "dim_order_ops._clone_dim_order.default",
    "aten.empty.memory_format": "dim_order_ops._empty_dim_order.default",
}

_IN_PLACE = re.compile(r"(\w*[^_.]_|__i\w+)(\.|$)")
_SPELLINGS = {
    EDGE: re.compile(r"(aten|dim_order_ops)\.\w+\.\w+"),
    "tflite": re.compile(r"[A-Z]+(_[A-Z0-9]+)+"),
    "onnx": re.compile(r"([A-Z][a-z]+)+"),
}


def torch_op_name(target: str) -> str:
    """`aten.add.Tensor`, whether given as a graph's target or as `aten::add.Tensor`."""
    if "::" in target:
        return target.replace("::", ".") + ("" if "." in target else ".default")
    return re.sub(
        r"^(torch\.ops\.|executorch\.exir\.dialects\.edge\._ops\.|_(?=operator))", "", target
    )


@lru_cache(maxsize=4096)
def edge_name(op: str) -> str | None:
    """What an op of core ATen is called in the edge dialect. None if the edge graph drops it."""
    if op == "aten._assert_tensor_metadata.default":
        return None
    name, _, overload = op.rpartition(".")
    if name.startswith("aten.") and name.removeprefix("aten.") in _VIEWS:
        return f"{name}_copy.{overload}"
    return _DIM_ORDER_OPS.get(op, op)


def twin(op: str) -> str:
    """An edge op's name in core ATen. Older tables list `clone` so, and some list views so."""
    renamed = [aten for aten, edge in _DIM_ORDER_OPS.items() if edge == op]
    plain = renamed[0] if renamed else op.replace("_copy.", ".")
    return plain if edge_name(plain) == op else op


def of_torch_ops(ops: Collection[str]) -> str:
    return ATEN if any(map(is_rewritten, ops)) else CORE_ATEN


@lru_cache(maxsize=4096)
def is_rewritten(op: str) -> bool:
    """Whether `run_decompositions()` replaces the op with others."""
    if not op.startswith("aten."):
        return op.startswith("higher_order.wrap_with_")
    name = op.removeprefix("aten.").removesuffix(".default")
    return name in _rewritten() or bool(_IN_PLACE.match(name))


def guess(ops: Collection[str]) -> str:
    """The dialect that most of the names are spelled in, for a list that states none."""
    votes = Counter(filter(None, map(_spelling, ops)))
    return max(sorted(votes), key=votes.__getitem__, default="")


def step_between(model: str, table: str) -> str:
    """What to do about a model whose op names cannot be looked up in a table."""
    if model == ATEN and table in (CORE_ATEN, EDGE):
        step = "Call run_decompositions() on the exported program before torch.export.save"
    else:
        step = f"Convert the model to {table}"
    return f"{step}, then read that file with `inspect_model FILE --save MODEL`."


@lru_cache(maxsize=4096)
def _spelling(op: str) -> str:
    return next((name for name, form in _SPELLINGS.items() if form.fullmatch(op)), "")


@cache
def _rewritten() -> frozenset[str]:
    return frozenset(orjson.loads(Path(__file__).with_name("rewritten_ops.json").read_bytes()))
