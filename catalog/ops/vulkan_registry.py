"""Prints the op table of an installed ExecuTorch's Vulkan backend, as one line of JSON.

This is a script for ExecuTorch's own Python, which need not have Benchgrid.
"""

import json
from importlib import import_module, metadata, util
from typing import Any


def is_edge_op(op: Any) -> bool:
    """Such an op wraps the ATen op of its name, as `_op`."""
    return type(op).__name__ == "EdgeOpOverload"


def op_name(op: Any) -> str:
    if isinstance(op, str):
        return op
    if "." not in op.__name__:
        return f"operator.{op.__name__}"
    return str(op._op if is_edge_op(op) else op)


def data_types(features: Any) -> list[str]:
    """Those of the result or, where that is a truth value, of the operands: as a model's nodes."""
    if not hasattr(features, "outputs_dtypes"):  # Older releases state none.
        return []
    types = {str(item) for item in features.outputs_dtypes[0]}
    if "torch.bool" in types:
        operands = {str(item) for item in features.inputs_dtypes[0]}
        types = operands if len(types) == 1 else types | operands
    return sorted(types)


def unreachable(op: Any) -> dict[str, Any]:
    """An op that is registered by its edge form, which graphs are never given."""
    lowering = import_module("executorch.exir.passes.replace_aten_with_edge_pass")
    if is_edge_op(op) and op._op in lowering.DISALLOW_LIST:
        why = "ExecuTorch leaves this op in ATen's form, where the partitioner does not find it."
        return {"tags": ["unreachable"], "description": why}
    return {}


def row(op: Any, features: Any) -> dict[str, Any]:
    storage = features.inputs_storage[0]
    return unreachable(op) | {
        "op": op_name(op),
        "texture": bool(storage.valid_texture_layouts),
        "buffer": bool(storage.valid_buffer_layouts),
        "dynamic_shape": features.supports_resize,
        "data_types": data_types(features),
    }


def allow_for_fusion(rows: dict[str, dict[str, Any]]) -> None:
    """The partitioner takes some nodes along with their neighbours, whatever the registry says."""
    for transpose in ("aten.permute_copy.default", "aten.t_copy.default"):
        if transpose in rows:  # Before a matrix product, in any type that the backend can hold.
            rows[transpose]["data_types"] = rows["operator.getitem"]["data_types"]
    if util.find_spec("executorch.backends.vulkan.patterns.select_as_symint"):
        rows["aten.select_copy.int"]["aliases"] = ["aten._local_scalar_dense.default"]


if __name__ == "__main__":
    registry = import_module("executorch.backends.vulkan.op_registry").vulkan_supported_ops
    rows = [row(op, features) for op, features in registry.items()]
    allow_for_fusion({row["op"]: row for row in rows})
    print(json.dumps({"version": metadata.version("executorch"), "rows": rows}))
