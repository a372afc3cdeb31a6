"""A CI job's share of a matrix, in a few characters however many runs it holds.

Runs that may share a job form a lane. A share is a lane, one module of it, or one shard of it.
"""

import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, cast

import orjson

from benchmarks.matrix.expansion import Matrix
from benchmarks.matrix.modules import Build, Module
from benchmarks.matrix.narrowing import Trimmed
from benchmarks.matrix.placements import Group
from benchmarks.matrix.rows import shared_rows
from benchmarks.matrix.shards.splitting import Shard
from catalog.core.problems import BenchgridError

Runner = str | tuple[str, ...] | None
Basis = Literal["runner", "device", "compiler"]
"""What a lane's runs have in common: their runner, their device too, or the runner to compile."""

_SHARE = re.compile(
    r"(runner|device|compiler)-([0-9a-f]{12})(?:\.([0-9]+)of([0-9]+)|\.([0-9a-f]{16}))?"
)


class Lane(NamedTuple):
    """The runs that one kind of machine can take. `digest` stands for its labels and device."""

    basis: Basis
    digest: str

    def of(self, matrix: Matrix) -> Matrix:
        return Trimmed(matrix, lambda build, group: by_lane(self.basis, build, group).get(self))


class Share(NamedTuple):
    """The value of `--job`: `BASIS-LANE`, `BASIS-LANE.MODULE` or `BASIS-LANE.3of8`."""

    lane: Lane
    shard: Shard | None = None
    module: str = ""
    """Its `module_digest`."""

    @classmethod
    def read(cls, text: str) -> "Share":
        if not (found := _SHARE.fullmatch(text)):
            raise BenchgridError(f"{text[:100]!r} is not a job. Take it from the args of one.")
        lane = Lane(cast(Basis, found[1]), found[2])
        if not found[3]:
            return cls(lane, module=found[5] or "")
        shard = Shard.read(f"{found[3]}/{found[4]}")
        return cls(lane, shard._replace(of_modules=lane.basis == "compiler"))

    def __str__(self) -> str:
        lane = f"{self.lane.basis}-{self.lane.digest}"
        part = f"{self.shard.number}of{self.shard.total}" if self.shard else self.module
        return f"{lane}.{part}" if part else lane

    def of(self, matrix: Matrix) -> Matrix:
        matrix = self.lane.of(matrix)
        if self.shard:
            matrix = self.shard.of(matrix)
        elif self.module:
            matrix = matrix.sieve(lambda b: b if module_digest(b.module) == self.module else None)
        if next(iter(matrix), None) is None:
            raise BenchgridError(f"Job {self} has no run here. Pass all its args, and no others.")
        return matrix


def lanes_of(matrix: Matrix, basis: Basis) -> Iterator[Lane]:
    """In the order of their first runs."""
    seen: set[Lane] = set()
    for _, row in shared_rows(matrix):
        for build, group in row:
            for lane in by_lane(basis, build, group):
                if lane not in seen:
                    seen.add(lane)
                    yield lane


def by_lane(basis: Basis, build: Build, group: Group) -> dict[Lane, Group]:
    if basis == "compiler":
        return {_lane(basis, compile_runner(build), ""): group}
    if (parts := group.cache.get((Lane, basis))) is None:
        by_device = basis == "device"
        parts = group.cache[Lane, basis] = group.split(
            _lane(basis, item.schedule(effect)["runner"], item.device.key if by_device else "")
            for item, effect in zip(group.placements, group.effects, strict=True)
        )
    return parts


def module_digest(module: Module) -> str:
    return module.id[:16]


def compile_runner(build: Build) -> Runner:
    return build.maker.toolchain.compile_runner or None


@lru_cache(maxsize=4096)
def _lane(basis: Basis, runner: Runner, device: str) -> Lane:
    return Lane(basis, hashlib.sha256(orjson.dumps([runner, device])).hexdigest()[:12])
