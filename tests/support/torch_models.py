"""Runs in ExecuTorch's Python: saves awkward models, and what the partitioner does with them."""

import json
import sys
from pathlib import Path

import torch
from torch import nn

sys.path.insert(0, str(Path(__file__).parents[2] / "tools"))
from export_executorch_graphs import build, export, partitioned_nodes


class Function(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


def item(x):
    count = x[0].item()
    torch._check(count >= 0)
    return x + count


FLOATS, INTEGERS = torch.ones(4, 6), torch.ones(4, 6, dtype=torch.int64)
BATCH = ({0: torch.export.Dim("batch", min=2, max=16)},)
MODELS = {
    "double_linear": (nn.Linear(6, 2).double(), (FLOATS.double(),)),
    "half_norm": (nn.RMSNorm(6).half(), (FLOATS.half(),)),
    "embedding": (nn.Embedding(3, 2), (INTEGERS,)),
    "masks": (Function(lambda x: torch.where((x > 0) & ~(x == 2), x, -x).bool()), (INTEGERS,)),
    "indices": (Function(lambda x: (x.argmax(1), x.cumsum(0), x.sort()[0].int())), (FLOATS,)),
    "views": (Function(lambda x: x.t().split(2)[1].unsqueeze(0).expand(3, 2, 4)[1]), (FLOATS,)),
    "item": (Function(item), (INTEGERS[0],)),
    "dynamic": (Function(lambda x: x.softmax(1).repeat(1, 2).flatten()), (FLOATS,), None, BATCH),
}

if __name__ == "__main__":
    torch.set_num_threads(1)
    examples = {name: build(name) for name in ("add_mul", "linear", "conv1d", "sdpa", "ds_cnn")}
    for name, arguments in (examples | MODELS).items():
        stem, program = Path(sys.argv[1], name), export(*arguments)
        torch.export.save(program, f"{stem}.raw.pt2")
        torch.export.save(program.run_decompositions(), f"{stem}.pt2")
        stem.with_suffix(".json").write_text(json.dumps(list(partitioned_nodes(program))))
