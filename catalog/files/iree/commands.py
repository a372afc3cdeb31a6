"""IREE's `compile_flags` and `run_flags`: the `iree` toolchain's commands, less our plumbing."""

from collections.abc import Iterable

from catalog.core.entries import Stage

BACKEND_FLAG = "--iree-hal-target-backends="
DIALECT_FLAG = "--iree-input-type="
FUNCTION_FLAG = "--function="
DEVICE_FLAG = "--device="

_MODULE = "${MODULE_DIR}/module.vmfb"
_RUN_PLUMBING = (
    f"--module={_MODULE}",
    "--benchmark_out_format=json",
    "--benchmark_out=report.json",
)


def compile_flags(stage: Stage) -> list[str]:
    flags = _arguments(stage)
    if flags and flags[0] in ("${IMPORTED_PATH}", "${MODEL_PATH}"):
        del flags[0]
    return flags[:-2] if flags[-2:] == ["-o", _MODULE] else flags


def run_flags(stage: Stage, inputs: Iterable[str]) -> list[str]:
    flags = _arguments(stage)
    # Each goes once, so that a config's own `--input=` stays.
    for argument in (*_RUN_PLUMBING, *(f"--input={shape}=0" for shape in inputs)):
        if argument in flags:
            flags.remove(argument)
    return flags


def _arguments(stage: Stage) -> list[str]:
    return list(stage.commands[-1][1:]) if stage.commands else []
