"""Write the ATen ops that never reach ExecuTorch's edge dialect, since they are decomposed first.

Runs in ExecuTorch's environment: `python list_rewritten_ops.py > catalog/ops/rewritten_ops.json`.
"""

import json
import re
import textwrap

import torch
from executorch.backends.vulkan.partitioner.vulkan_partitioner import ops_not_to_decompose
from executorch.exir.program._program import _default_decomposition_table

# What either table keeps may stand in a graph that is fully decomposed.
both = set(torch.export.default_decompositions()) & set(_default_decomposition_table())
names = sorted(
    str(op).removeprefix("aten.").removesuffix(".default")
    for op in both - set(ops_not_to_decompose)
    if op.namespace == "aten"
    and not op._schema.is_mutable  # In-place ops are told by their names.
    and not str(op).startswith("aten.sym_")  # Kept whenever a size is symbolic.
    and not re.match(r"aten\.(squeeze|split_with_sizes|t)_copy", str(op))  # Edge's own views.
    and "backward" not in str(op)
)
print(textwrap.fill(json.dumps(names), width=100, break_long_words=False))
