"""Lowers one of ExecuTorch's example models to XNNPACK, and saves its example inputs with it."""

import argparse
import sys
from pathlib import Path

import torch
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.examples.models.model_factory import EagerModelFactory
from executorch.exir import to_edge_transform_and_lower


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--module", required=True, help="A module of executorch.examples.models.")
    parser.add_argument("--class", dest="class_name", required=True)
    parser.add_argument("--output", type=Path, required=True, help="The folder to write to.")
    parser.add_argument("--portable", action="store_true", help="Delegate nothing to XNNPACK.")
    options = parser.parse_args()
    if not (options.module and options.class_name):
        sys.exit("The model needs a `loader` with a `module` and a `class`.")

    torch.manual_seed(0)
    model, inputs, keywords, _ = EagerModelFactory.create_model(options.module, options.class_name)
    exported = torch.export.export(model.eval(), tuple(inputs), keywords)
    partitioners = [] if options.portable else [XnnpackPartitioner()]
    program = to_edge_transform_and_lower(exported, partitioner=partitioners).to_executorch()
    (options.output / "model.pte").write_bytes(program.buffer)
    flat_inputs = torch.utils._pytree.tree_leaves((inputs, keywords or {}))
    torch.save(flat_inputs, options.output / "inputs.pt")


if __name__ == "__main__":
    main()
