"""The one walk over the matrix. Every export, count and page reads this stream."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, reduce
from itertools import accumulate, chain, islice, repeat
from operator import or_
from typing import NamedTuple

from benchmarks.matrix import ids
from benchmarks.matrix.cache import Memo, StreamMemo
from benchmarks.matrix.index import Fit, Index, Profile
from benchmarks.matrix.matching import MatchedOptions
from benchmarks.matrix.modules import Build, Module, Source, options_of
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.selection import Selection
from catalog.core import entries
from catalog.core.entries import Axis, AxisValue
from catalog.core.frozen import Catalog

GROUP_SIZE = 1024

AxisChoice = tuple[tuple[Axis, AxisValue], ...]


class Batch(NamedTuple):
    """Runs of one module. A module with many placements comes in several batches in a row."""

    module: Module
    group: Group

    def ids(self) -> list[str]:
        return ids.ids_with_tails(self.module.id, self.group.id_tails)

    def names(self) -> list[str]:
        return [self.module.name + placement.name for placement in self.group.placements]

    def listed(self) -> list[dict[str, str]]:
        """Each run's `id` and `name`, as reports give their examples."""
        pairs = zip(self.ids(), self.names(), strict=True)
        return [{"id": run_id, "name": name} for run_id, name in pairs]

    def pick(self, indices: Iterable[int]) -> "Batch":
        return Batch(self.module, self.group.pick(indices))

    def first(self, count: int) -> "Batch":
        return self.pick(range(min(count, len(self.group))))


class Strip(NamedTuple):
    """Consecutive batches of one source and one toolchain, for exports to work on together."""

    source: Source
    cells: tuple[tuple[Build, Group], ...]

    @classmethod
    def of(cls, batch: Batch) -> "Strip":
        return cls(batch.module.source, ((batch.module.build, batch.group),))

    def ids(self) -> tuple[list[bytes], list[bytes]]:
        """The module ID of each cell, and the ID of each run."""
        source_head = ids.id_head(self.source.id.encode())
        module_ids = ids.in_bulk(repeat(source_head), [build.id_tail for build, _ in self.cells])
        tails = [group.id_tails for _, group in self.cells]
        heads = chain.from_iterable(map(repeat, map(ids.id_head, module_ids), map(len, tails)))
        return module_ids, ids.in_bulk(heads, chain.from_iterable(tails))


Sieve = Callable[[Batch], Batch | None]
"""Keeps some of a batch's runs. It must decide for each run alone, whatever else is selected."""


def matrix_of(catalog: Catalog) -> "Matrix":
    """The whole matrix, which keeps what it has worked out for as long as the catalog lives."""
    return catalog.derive(Matrix)


class Matrix:
    """The selected runs, ordered by name of model, compile config, execution config, device."""

    def __init__(
        self, catalog: Catalog, selection: Selection | None = None, sieves: tuple[Sieve, ...] = ()
    ) -> None:
        self.catalog, self.selection, self.sieves = catalog, selection or Selection(), sieves
        self.index = catalog.derive(Index)
        # Each memo feeds the one above it, and is keyed by no more than its result depends on.
        self._rows = StreamMemo(self._expand_row, lambda cell: len(cell[1]))
        self._groups = StreamMemo(self._expand_groups, len)
        self._placements = StreamMemo(self._expand_placements, len)
        self._row_sizes: Memo[Profile, int] = Memo(
            lambda profile: sum(len(group) for _, group in self._rows[profile])
        )

    def select(self, selection: Selection) -> "Matrix":
        if selection == Selection():
            return self
        return Matrix(self.catalog, self.selection & selection, self.sieves)

    def sieve(self, sieve: Sieve) -> "Matrix":
        """For what no choice of entries can express, such as a list of IDs."""
        return Matrix(self.catalog, self.selection, (*self.sieves, sieve))

    def __iter__(self) -> Iterator[Batch]:
        for source in self.sources:
            yield from self.batches_of(source)

    def strips(self) -> Iterator[Strip]:
        """The same runs in the same order, about `GROUP_SIZE` at a time."""
        for source in self.sources:
            sieved = ((module.build, group) for module, group in self.batches_of(source))
            cells: list[tuple[Build, Group]] = []
            size, reads = 0, None
            for cell in sieved if self.sieves else self.row(source):
                if cells and (size >= GROUP_SIZE or cell[0].reads is not reads):
                    yield Strip(source, tuple(cells))
                    cells, size = [], 0
                cells.append(cell)
                size, reads = size + len(cell[1].id_tails), cell[0].reads
            if cells:
                yield Strip(source, tuple(cells))

    def count(self) -> int:
        return self._offsets[-1]

    def page(self, start: int, stop: int) -> Iterator[Batch]:
        """The runs from position `start` up to `stop`, without walking those before."""
        first = bisect_right(self._offsets, start) - 1
        position = self._offsets[first]
        for source in islice(self.sources, first, None):
            for batch in self.batches_of(source):
                size = len(batch.group)
                if position + size > start:
                    yield batch.pick(range(max(start - position, 0), min(stop - position, size)))
                position += size
                if position >= stop:
                    return

    def batches_of(self, source: Source) -> Iterator[Batch]:
        module = None
        for build, group in self.row(source):
            if module is None or module.build is not build:
                module = Module(source, build)
            if batch := self.sifted(Batch(module, group)):
                yield batch

    def sifted(self, batch: Batch) -> Batch | None:
        """The runs of the batch that pass every sieve, or None if none does."""
        kept: Batch | None = batch
        for sieve in self.sieves:
            kept = kept and sieve(kept)
        return kept if kept and kept.group.placements else None

    def row(self, source: Source) -> Iterable[tuple[Build, Group]]:
        """A source's runs before any sieve. Sources of one `index.profiles` have the same."""
        return self._rows[self.index.profiles[source]]

    @cached_property
    def sources(self) -> list[Source]:
        admits = self.selection.admits
        return [
            source
            for source in self.index.sources
            if source.mask & self._wanted
            and admits(entries.Model, source.model)
            and admits(entries.ImportConfig, source.config)
        ]

    @cached_property
    def builds(self) -> list[Build]:
        admits = self.selection.admits
        return [
            build
            for build in self.index.builds
            if build.mask & self._wanted
            and admits(entries.CompileConfig, build.config)
            and admits(entries.Backend, build.backend)
            and admits(entries.Toolchain, build.toolchain)
        ]

    @cached_property
    def _wanted(self) -> int:
        """The bits of the blocks that are in a selected suite and take a selected device."""
        suites, bits = self.selection.ids.get(entries.Suite), self.index.matching.suite_bits
        wanted = sum(bits[suite] for suite in bits if suites is None or suite in suites)
        if (devices := self.selection.ids.get(entries.Device)) is not None:
            masks = self.index.device_masks
            wanted &= reduce(or_, (masks.get(device, 0) for device in devices), 0)
        return wanted

    @cached_property
    def _offsets(self) -> list[int]:
        """The position of each source's first run, and then the number of runs."""
        return list(accumulate(map(self._size_of, self.sources), initial=0))

    def _size_of(self, source: Source) -> int:
        if self.sieves:
            return sum(len(batch.group) for batch in self.batches_of(source))
        return self._row_sizes[self.index.profiles[source]]

    def _expand_row(self, profile: Profile) -> Iterator[tuple[Build, Group]]:
        index = self.index
        for build in self.builds:
            mask = profile.mask & build.mask
            if (
                mask & self._wanted
                and index.reads_format[build, profile.format]
                and build not in profile.lacking_ops
            ):
                options = profile.options + index.build_options[build]
                for group in self._groups[index.fits[build], options, mask]:
                    yield build, group

    def _expand_groups(self, key: tuple[Fit, MatchedOptions, int]) -> Iterator[Group]:
        """Of the placements that fit a module, those that its blocks hold and no rule skips."""
        fit, options, module_mask = key
        matching = self.index.matching
        wanted, skips = module_mask & self._wanted, module_mask & matching.skip_bits
        blocks, rules = module_mask & matching.block_bits, module_mask & matching.rule_bits
        suites, effects, skipped = matching.suites, matching.effects, self.selection.skipped
        if skipped and not skips:
            return
        for candidates in self._placements[fit, options]:
            if skipped:
                kept = [p for p in candidates if p.mask & skips and p.mask & wanted]
            else:
                kept = [p for p in candidates if p.mask & wanted and not p.mask & skips]
            group = Group(
                kept,
                [suites[item.mask & blocks] for item in kept],
                [effects[item.mask & rules] for item in kept],
            )
            if self.selection.runners is not None:
                schedules = map(Placement.schedule, kept, group.effects)
                admitted = (self.selection.admits_runner(item["runner"]) for item in schedules)
                group = group.pick(position for position, fine in enumerate(admitted) if fine)
            if group.placements:
                yield group

    def _expand_placements(self, key: tuple[Fit, MatchedOptions]) -> Iterator[list[Placement]]:
        placements = self._combinations(*key)
        while chunk := list(islice(placements, GROUP_SIZE)):
            yield chunk

    def _combinations(self, fit: Fit, module_options: MatchedOptions) -> Iterator[Placement]:
        matching, admits, wanted = self.index.matching, self.selection.admits, self._wanted
        devices = [pair for pair in fit.devices if admits(entries.Device, pair[0])]
        inputs = [pair for pair in self.index.inputs if admits(entries.Input, pair[0])]
        for execution, execution_mask in fit.executions:
            if not admits(entries.ExecutionConfig, execution):
                continue
            options = module_options + matching.matched_options(options_of(execution))
            for device, device_mask in devices:
                for data, input_mask in inputs:
                    if (mask := execution_mask & device_mask & input_mask) & wanted:
                        for axes, final in self._axis_choices(0, (), mask, options):
                            yield Placement(execution, device, data, axes, final)

    def _axis_choices(
        self, depth: int, chosen: AxisChoice, mask: int, options: MatchedOptions
    ) -> Iterator[tuple[AxisChoice, int]]:
        """Each way to choose values for the axes from `depth` on, with the placement's mask."""
        matching = self.index.matching
        if depth == len(self.index.axes):
            yield chosen, mask & matching.option_masks[options]
            return
        axis, choices = self.index.axes[depth]
        for value, value_mask in choices:
            if mask & value_mask & self._wanted:
                yield from self._axis_choices(
                    depth + 1,
                    (*chosen, (axis, value)) if value else chosen,
                    mask & value_mask,
                    options + matching.matched_options(options_of(value)),
                )
