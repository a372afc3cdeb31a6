"""Cutting a matrix into jobs that stay within a service's limits."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from heapq import heapify, heapreplace
from itertools import islice
from typing import NamedTuple

from benchmarks.exports.ci.jobs import Arguments, Contents, Job, Service
from benchmarks.exports.options import Options
from benchmarks.matrix import Batch, Matrix
from benchmarks.matrix.expansion import by_module
from benchmarks.matrix.shards.lanes import Basis, Lane, Share, by_lane, lanes_of, module_digest
from benchmarks.matrix.shards.splitting import Shard, Workload
from catalog.core.problems import BenchgridError

_LONGEST_NAME = 200  # GitLab takes 255 characters, and a number may follow.
_SMALLEST_JOB_BYTES = 300
_RUNS_PACKED_BY_DEVICE = 100_000  # Each device costs a walk over all the modules.


class Pipeline(NamedTuple):
    content: bytes
    jobs: list[Job]
    notes: list[str]


class Selectors(NamedTuple):
    """How a job finds the exported matrix again."""

    of_matrix: Arguments
    of_catalog: Arguments
    """The few of those that a run's ID still needs."""


class _UnfitError(BenchgridError):
    """Jobs that pass a limit of the service."""


class Packer:
    def __init__(
        self, matrix: Matrix, service: Service, options: Options, selectors: Selectors
    ) -> None:
        self.matrix, self.service = matrix, service
        self.options, self.selectors = options, selectors
        self.compiling = options.stage == "compile"
        self.basis: Basis = "compiler" if self.compiling else "runner"

    def pipeline(self) -> Pipeline:
        """The jobs that `--group-by` asks for, or else the finest that fit.

        Those are one for each run, or else shards of each device's runs, or else of each runner's.
        """
        service, shape = self.service, self.options.group_by
        if self.compiling and shape in ("run", "device"):
            raise BenchgridError(f"--stage compile has modules, and cannot be grouped by {shape}.")
        if shape:
            try:
                return self._within_limits(self._shaped(shape), self._most_jobs)
            except _UnfitError as error:
                advice = "Leave out --group-by to pack them, or narrow the filters."
                raise BenchgridError(f"One job for each {shape} makes {error}. {advice}") from None
        with suppress(_UnfitError):
            finest = self._shaped("module" if self.compiling else "run")
            return self._within_limits(finest, service.max_jobs)
        if not self.compiling and self.matrix.count() <= _RUNS_PACKED_BY_DEVICE:
            with suppress(_UnfitError):
                return self._packed("device", service.max_jobs)
        try:
            return self._packed(self.basis, self._most_jobs)
        except _UnfitError as error:
            raise BenchgridError(
                f"No packing fits: even one job for each runner makes {error}. Narrow the filters."
            ) from None

    @property
    def _most_jobs(self) -> int:
        service = self.service
        fitting = service.max_bytes // _SMALLEST_JOB_BYTES
        return fitting if service.jobs_are_a_quota else service.max_jobs

    def _shaped(self, shape: str) -> Iterator[Job]:
        if shape == "run":
            for batch in self.matrix:
                for position in range(len(batch.group)):
                    yield self._job([batch.pick([position])], None)
        elif shape == "module":
            for module, batches in by_module(self.matrix):
                lanes: dict[Lane, list[Batch]] = {}
                for batch in batches:
                    for lane, part in by_lane(self.basis, module.build, batch.group).items():
                        lanes.setdefault(lane, []).append(Batch(batch.module, part))
                for lane, own in lanes.items():
                    yield self._job(own, Share(lane, module=module_digest(module)))
        else:
            for lane in lanes_of(self.matrix, "device"):
                yield self._job(lane.of(self.matrix), Share(lane))

    def _packed(self, basis: Basis, most_lanes: int) -> Pipeline:
        """Shards each lane, with as many jobs as the service takes and its file has room for."""
        service = self.service
        lanes = list(islice(lanes_of(self.matrix, basis), most_lanes + 1))
        if len(lanes) > most_lanes:
            raise _UnfitError(self._too_many(most_lanes))
        work = {lane: Workload(lane.of(self.matrix), of_modules=self.compiling) for lane in lanes}
        budget = max(service.max_jobs, len(lanes))
        while True:
            counts = _apportioned(budget, work)
            jobs = [job for lane in lanes for job in self._split(lane, work[lane], counts[lane])]
            pipeline = self._written(jobs)
            if (size := len(pipeline.content)) <= service.max_bytes:
                return pipeline
            if budget == len(lanes):
                raise _UnfitError(self._too_large(size))
            # Try again with as many jobs of this size as fill nine tenths of the file.
            budget = max(len(lanes), len(jobs) * service.max_bytes * 9 // (size * 10))

    def _split(self, lane: Lane, work: Workload, count: int) -> Iterator[Job]:
        for number, pieces in enumerate(work.dealt(count), 1):
            if pieces:
                yield self._job(work.excerpt(pieces), Share(lane, Shard(number, count)))

    def _job(self, batches: Iterable[Batch], share: Share | None) -> Job:
        contents = Contents(batches, compiling=self.compiling)
        if contents.run_id:
            return contents.job([*self.selectors.of_catalog, ("run", contents.run_id)])
        stage: Arguments = [("stage", "compile")] if self.compiling else []
        return contents.job([*self.selectors.of_matrix, ("job", str(share)), *stage])

    def _within_limits(self, candidates: Iterator[Job], most: int) -> Pipeline:
        jobs = list(islice(candidates, most + 1))
        if len(jobs) > most:
            raise _UnfitError(self._too_many(most))
        pipeline = self._written(jobs)
        if len(pipeline.content) > self.service.max_bytes:
            raise _UnfitError(self._too_large(len(pipeline.content)))
        return pipeline

    def _too_many(self, most: int) -> str:
        return f"more than the {most:,} jobs that {self.service.title} takes"

    def _too_large(self, size: int) -> str:
        return f"{size:,} bytes, and {self.service.title} takes {self.service.max_bytes:,}"

    def _written(self, jobs: list[Job]) -> Pipeline:
        service, notes = self.service, []
        if without_runner := sum(job.runner is None for job in jobs):
            whose = "a toolchain's compile_runner" if self.compiling else "a device's runner"
            notes.append(
                f"Jobs without a runner go to {service.default_runner}: {without_runner:,} of "
                f"{len(jobs):,}. Set {whose} to send them elsewhere."
            )
        if cut := sum(job.timeout_minutes > service.max_minutes for job in jobs):
            notes.append(
                f"Jobs whose runs' timeouts add up to more than {service.title}'s longest, "
                f"{service.max_minutes:,} minutes, get that: {cut:,} of {len(jobs):,}."
            )
        jobs = [
            replace(job, name=name, timeout_minutes=min(job.timeout_minutes, service.max_minutes))
            for job, name in zip(jobs, _distinct_names(jobs), strict=True)
        ]
        return Pipeline(service.write(jobs, self.options.job_command), jobs, notes)


def _apportioned(budget: int, work: dict[Lane, Workload]) -> Counter[Lane]:
    """One job for each lane, and each further one to the lane whose jobs are then the longest."""
    counts = Counter(dict.fromkeys(work, 1))
    longest = [(-item.weight, lane) for lane, item in work.items()]
    heapify(longest)
    for _ in range(budget - len(work)):
        lane = longest[0][1]
        counts[lane] += 1
        heapreplace(longest, (-work[lane].weight // counts[lane], lane))
    return counts


def _distinct_names(jobs: list[Job]) -> list[str]:
    names = [job.name[:_LONGEST_NAME] for job in jobs]
    if len(set(names)) == len(names):
        return names
    return [f"{name} ({number}/{len(names)})" for number, name in enumerate(names, 1)]
