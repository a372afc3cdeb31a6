"""The measuring loop of the tools in this folder.

They run in a toolchain's own environment, so they import nothing of Benchgrid.
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--report", type=Path, required=True, help="Where to write the metrics.")
    parser.add_argument("--repetitions", type=int, default=10, help="How many samples to take.")
    parser.add_argument("--seconds", type=float, default=0.2, help="The least time of a sample.")
    parser.add_argument("--warmup-seconds", type=float, default=0.3)


def measure(infer: Callable[[], object], options: argparse.Namespace) -> None:
    """Writes a report whose samples are each the median time of one spell of inferences."""
    _spell(infer, options.warmup_seconds)
    samples = [_spell(infer, options.seconds) for _ in range(options.repetitions)]
    options.report.write_text(
        json.dumps({"metrics": {"latency": {"samples": samples, "unit": "s"}}})
    )
    print(f"latency: {statistics.median(samples) * 1000:.4g} ms")


def _spell(infer: Callable[[], object], seconds: float) -> float:
    times: list[float] = []
    end = time.perf_counter() + seconds
    while not times or time.perf_counter() < end:
        started = time.perf_counter()
        infer()
        times.append(time.perf_counter() - started)
    return statistics.median(times)
