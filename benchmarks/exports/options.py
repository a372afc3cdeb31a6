"""The options of an export, declared once for the command and the API."""

import re
from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from catalog.core.keys import fold
from catalog.core.problems import BenchgridError, suggest

MAX_SHARD_COUNT = 1000
_TRUTH = {"": True, "true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


class Option(NamedTuple):
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    switch: bool = False
    """Whether it is true or false. Any other option is one text."""
    formats: tuple[str, ...] = ()
    """The formats that take it, unless all do."""


OPTIONS = {
    "stage": Option(
        "With compile, the distinct modules that the runs need take the place of the runs.",
        choices=("run", "compile"),
    ),
    "group_by": Option(
        "One job for each run, module or device. By default, runs are packed as the limits demand.",
        choices=("run", "module", "device"),
        formats=("github", "gitlab", "buildkite"),
    ),
    "job_command": Option(
        "The shell command that gets each job's args. By default: benchgrid run_matrix.",
        metavar="COMMAND",
        formats=("gitlab", "buildkite"),
    ),
    "shard_count": Option(
        "How many shards each machine's runs are listed in, as MACHINE=N,default=N.",
        metavar="COUNTS",
        formats=("iree-execution",),
    ),
    "fail_if_empty": Option("Fail if the filters select no run.", switch=True),
}


class Options(msgspec.Struct, frozen=True):
    stage: str = "run"
    group_by: str = ""
    job_command: str = "benchgrid run_matrix"
    shard_count: Mapping[str, int] = {}
    fail_if_empty: bool = False

    @classmethod
    def read(cls, given: Mapping[str, Any], format_name: str) -> "Options":
        """From a command's options or a query's parameters, among which may be others."""
        values = {}
        for name, option in OPTIONS.items():
            if (value := given.get(name)) is None or value is False:
                continue
            flag = flag_of(name)
            if option.formats and format_name not in option.formats:
                takers = ", ".join(option.formats)
                raise BenchgridError(f"{flag} is for {takers}, and not for {format_name}.")
            values[name] = _value(flag, option, str(value).strip())
        if "shard_count" in values:
            if values.get("stage") == "compile":
                raise BenchgridError("--shard-count splits runs. To split modules, use --shard.")
            values["shard_count"] = _shard_counts(values["shard_count"])
        return cls(**values)


def flag_of(name: str) -> str:
    """How the command line spells an option or a filter."""
    return f"--{name.replace('_', '-')}"


def add_option_arguments(parser: ArgumentParser) -> None:
    for name, option in OPTIONS.items():
        flag = flag_of(name)
        if option.switch:
            parser.add_argument(flag, action="store_true", help=option.help)
        else:
            metavar = option.metavar or "|".join(option.choices)
            parser.add_argument(flag, metavar=metavar, help=option.help)


def _value(flag: str, option: Option, text: str) -> Any:
    if option.switch:
        if text.lower() not in _TRUTH:
            raise BenchgridError(f"{flag} is true or false, not {text[:100]!r}.")
        return _TRUTH[text.lower()]
    if option.choices and text.lower() not in option.choices:
        raise BenchgridError(f"{flag} cannot be {text[:100]!r}.{suggest(text, option.choices)}")
    if not text:
        raise BenchgridError(f"{flag} needs a value.")
    return text.lower() if option.choices else text


def _shard_counts(text: str) -> dict[str, int]:
    """By folded name of machine. A number alone is the default."""
    counts = {}
    for item in filter(str.strip, text.split(",")):
        machine, _, count = (part.strip() for part in item.rpartition("="))
        if not re.fullmatch("[0-9]{1,9}", count) or not 1 <= int(count) <= MAX_SHARD_COUNT:
            raise BenchgridError(
                f"--shard-count takes MACHINE=N with N from 1 to {MAX_SHARD_COUNT}, "
                f"not {item[:100]!r}."
            )
        if (name := fold(machine or "default")) in counts:
            raise BenchgridError(f"--shard-count names {name!r} twice.")
        counts[name] = int(count)
    return counts
