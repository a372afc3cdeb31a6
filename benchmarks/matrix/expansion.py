"""The one walk over the matrix. Every export, count and page reads this stream."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, reduce
from itertools import accumulate, groupby, islice
from operator import or_
from typing import NamedTuple

from benchmarks.matrix import ids
from benchmarks.matrix.cache import Memo, StreamMemo
from benchmarks.matrix.index import Fit, Index, Profile
from benchmarks.matrix.matching import MatchedOptions
from benchmarks.matrix.modules import Build, Module, Source
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.selection import Selection
from benchmarks.matrix.stages import options_of
from benchmarks.matrix.stretches import Stretch, stretches
from catalog.core import entries
from catalog.core.frozen import Catalog

GROUP_SIZE = 1024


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


def by_module(batches: Iterable[Batch]) -> Iterator[tuple[Module, Iterator[Batch]]]:
    """Each module once, as it is made, with its batches."""
    for made, own in groupby(
        batches, lambda batch: (batch.module.source, batch.module.build.maker)
    ):
        yield Module(*made), own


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
        self._stretches: StreamMemo[Profile, Stretch] = StreamMemo(
            lambda profile: stretches(self._rows[profile], GROUP_SIZE), len
        )
        self._row_sizes: Memo[Profile, int] = Memo(
            lambda profile: sum(len(group) for _, group in self._rows[profile])
        )
        self._rows = StreamMemo(self._expand_row, lambda cell: len(cell[1].placements))
        self._groups = StreamMemo(self._expand_groups, len)
        self._placements = StreamMemo(self._expand_placements, len)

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

    def stretches(self) -> Iterator[tuple[Source, Stretch]]:
        """The same runs in the same order, about `GROUP_SIZE` at a time."""
        for source in self.sources:
            if self.sieves:
                sieved = ((module.build, group) for module, group in self.batches_of(source))
                found: Iterable[Stretch] = stretches(sieved, GROUP_SIZE)
            else:
                found = self._stretches[self.index.profiles[source]]
            for stretch in found:
                yield source, stretch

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
    def _relevant(self) -> int:
        """The bits of the blocks and rules that take a selected device."""
        if (devices := self.selection.ids.get(entries.Device)) is None:
            return self.index.matching.block_bits | self.index.matching.rule_bits
        return reduce(or_, (self.index.device_masks.get(device, 0) for device in devices), 0)

    @cached_property
    def _wanted(self) -> int:
        """The bits of the relevant blocks that are in a selected suite."""
        suites, bits = self.selection.ids.get(entries.Suite), self.index.matching.suite_bits
        return self._relevant & sum(bits[item] for item in bits if suites is None or item in suites)

    @cached_property
    def _offsets(self) -> list[int]:
        """The position of each source's first run, and then the number of runs."""
        return list(accumulate(map(self._size_of, self.sources), initial=0))

    def _size_of(self, source: Source) -> int:
        if self.sieves:
            return sum(len(batch.group) for batch in self.batches_of(source))
        return self._row_sizes[self.index.profiles[source]]

    def _expand_row(self, profile: Profile) -> Iterator[tuple[Build, Group]]:
        index, source_mask = self.index, profile.mask & self._relevant
        for build in self.builds:
            mask = source_mask & build.mask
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
        selection, matching = self.selection, self.index.matching
        wanted, skips = module_mask & self._wanted, module_mask & matching.skip_bits
        if selection.skipped and not skips:
            return
        for candidates in self._placements[fit, options]:
            if selection.skipped:
                kept = [p for p in candidates if p.mask & skips and p.mask & wanted]
            else:
                kept = [p for p in candidates if p.mask & wanted and not p.mask & skips]
            group = Group(kept, module_mask, matching)
            if selection.runners is not None:
                schedules = map(Placement.schedule, kept, group.effects)
                admitted = (selection.admits_runner(item["runner"]) for item in schedules)
                group = group.pick(position for position, fine in enumerate(admitted) if fine)
            if group.placements:
                yield group

    def _expand_placements(self, key: tuple[Fit, MatchedOptions]) -> Iterator[list[Placement]]:
        placements = self._combinations(*key)
        while chunk := list(islice(placements, GROUP_SIZE)):
            yield chunk

    def _combinations(self, fit: Fit, module_options: MatchedOptions) -> Iterator[Placement]:
        index, selection, wanted = self.index, self.selection, self._wanted
        matching, names = index.matching, index.names
        devices = fit.devices_among(selection.ids.get(entries.Device))
        inputs = [pair for pair in index.inputs if selection.admits(entries.Input, pair[0])]
        pairs = [
            (device, data, device_mask & input_mask, ids.id_tail((2, device), (3, data)))
            for device, device_mask in devices
            for data, input_mask in inputs
            if device_mask & input_mask & wanted
        ]
        for execution, execution_mask in fit.executions:
            if not (
                execution_mask & wanted and selection.admits(entries.ExecutionConfig, execution)
            ):
                continue
            options = module_options + matching.matched_options(options_of(execution))
            execution_tail = ids.id_tail((1, execution))
            for device, data, pair_mask, pair_tail in pairs:
                mask, tail = execution_mask & pair_mask, execution_tail + pair_tail
                for choice in index.axis_choices.within(mask & wanted):
                    own = mask & choice.mask & matching.option_masks[options + choice.options]
                    yield Placement(
                        execution, device, data, choice.values, own, tail + choice.id_tail, names
                    )
