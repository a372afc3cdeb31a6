"""An export's finished flag lists, taken apart into what each config and rule contributes."""

from collections.abc import Sequence
from typing import NamedTuple

from catalog.core.keys import TRANSPARENT_KEY
from catalog.files.iree.commands import BACKEND_FLAG, DEVICE_FLAG, DIALECT_FLAG, FUNCTION_FLAG
from catalog.files.iree.reading import Export, Run


class Target(NamedTuple):
    backend: str
    flags: list[str]


def target_of(runs: Sequence[Run], export: Export) -> Target:
    """What the modules of one compile config have between the dialect and the config's flags."""
    targets = [(run.module, target) for run in runs if (target := _target(run, export))]
    for module, target in targets[1:]:
        first, expected = targets[0]
        if target != expected:
            export.refuse(
                module,
                f"is compiled for {target.backend} with {target.flags}, but {first.name!r} of the "
                f"same compile config for {expected.backend} with {expected.flags}",
            )
    return targets[0][1] if targets else Target("", [])


def _target(run: Run, export: Export) -> Target | None:
    first, *flags = run.module.compile_flags or [""]
    dialect = [DIALECT_FLAG + run.import_config.dialect_type.lower()]
    before = [] if run.import_config.id == TRANSPARENT_KEY else dialect
    after = run.compile_config.extra_flags
    middle = flags[len(before) : len(flags) - len(after)]
    if first.startswith(BACKEND_FLAG) and flags == before + middle + after:
        return Target(first.removeprefix(BACKEND_FLAG), middle)
    export.refuse(
        run.module,
        f"compile_flags must start with {[BACKEND_FLAG + '…', *before]} and end with "
        f"the compile config's extra_flags {after}",
    )
    return None


def split_run_flags(runs: Sequence[Run], export: Export) -> tuple[str, dict[str, tuple[str, ...]]]:
    """For the runs of one execution config: their `--device`, and by run the flags it lacks."""
    rests = {}
    for run in runs:
        start = [FUNCTION_FLAG + run.model.entry_function, *run.execution_config.extra_flags]
        if run.config.run_flags[: len(start)] != start:
            message = "run_flags must start with the model's function and the execution config's"
            export.refuse(run.config, f"{message} extra_flags: {start}")
        rests[run.config.key] = tuple(run.config.run_flags[len(start) :])
    last, *others = {rest[-1] if rest else "" for rest in rests.values()}
    device = last.removeprefix(DEVICE_FLAG)
    if others or device in ("", last) or runs[0].execution_config.id == TRANSPARENT_KEY:
        return "", rests
    return device, {run: rest[:-1] for run, rest in rests.items()}
