"""Times a program that `executorch_export.py` wrote."""

import argparse
from pathlib import Path

import timing
import torch
from executorch.extension.pybindings import portable_lib
from executorch.runtime import Runtime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--threads", type=int, default=0, help="0 leaves it to the runtime.")
    timing.add_arguments(parser)
    options = parser.parse_args()

    if options.threads:
        portable_lib._unsafe_reset_threadpool(options.threads)
    program = Runtime.get().load_program(options.folder / "model.pte")
    method = program.load_method("forward")
    inputs = torch.load(options.folder / "inputs.pt", weights_only=True)
    timing.measure(lambda: method.execute(inputs), options)


if __name__ == "__main__":
    main()
