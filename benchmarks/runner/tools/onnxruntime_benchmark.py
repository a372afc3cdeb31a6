"""Times an ONNX model on ONNX Runtime, whose wheel has no benchmark tool."""

import argparse
import sys
from typing import Any

import numpy
import onnxruntime
import timing

OPTIMIZATIONS = {
    "none": onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL,
    "basic": onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC,
    "extended": onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED,
    "all": onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("model")
    parser.add_argument("--provider", default="CPUExecutionProvider")
    parser.add_argument("--optimization", choices=OPTIMIZATIONS, default="all")
    parser.add_argument("--threads", type=int, default=0, help="0 leaves it to the runtime.")
    parser.add_argument(
        "--input",
        action="append",
        default=[],
        help="The shape of each input in turn, as 1x3x224x224xf32. Needed where one is dynamic.",
    )
    timing.add_arguments(parser)
    return parser.parse_args()


def open_session(options: argparse.Namespace) -> Any:
    settings = onnxruntime.SessionOptions()
    settings.graph_optimization_level = OPTIMIZATIONS[options.optimization]
    settings.intra_op_num_threads = options.threads
    settings.log_severity_level = 3
    session = onnxruntime.InferenceSession(options.model, settings, providers=[options.provider])
    # The runtime would take the CPU instead, and its times would pass for the provider's.
    session.disable_fallback()
    if options.provider not in session.get_providers():
        sys.exit(f"{options.provider} is not usable; there are {session.get_providers()}.")
    return session


def make_inputs(session: Any, given: list[str]) -> dict[str, Any]:
    """Seeded random numbers; zeros for integers, which may be indexes."""
    declared = session.get_inputs()
    if given and len(given) != len(declared):
        sys.exit(f"The model has {len(declared)} inputs, but {len(given)} are given.")
    random = numpy.random.default_rng(0)
    inputs = {}
    for index, tensor in enumerate(declared):
        shape = tensor.shape
        if given:
            shape = [int(size) for size in given[index].split("x") if size.isdecimal()]
        if not all(isinstance(size, int) for size in shape):
            sys.exit(f"{tensor.name} has the dynamic shape {shape}: give the model `inputs`.")
        element = tensor.type.removeprefix("tensor(").removesuffix(")")
        dtype = numpy.dtype({"float": "float32"}.get(element, element))
        values = random.random(shape) if dtype.kind == "f" else numpy.zeros(shape)
        inputs[tensor.name] = numpy.asarray(values, dtype)
    return inputs


def main() -> None:
    options = parse_arguments()
    session = open_session(options)
    inputs = make_inputs(session, options.input)
    timing.measure(lambda: session.run(None, inputs), options)


if __name__ == "__main__":
    main()
