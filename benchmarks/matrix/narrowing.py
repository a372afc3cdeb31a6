"""Parts of a matrix that no filter can name, and that reuse the expansion of the whole."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from benchmarks.matrix.expansion import Batch, Matrix, Sieve
from benchmarks.matrix.index import Profile
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.placements import Group
from benchmarks.matrix.selection import Selection

Chosen = Mapping[Source, Mapping[Build, set[bytes] | None] | None]
"""Sources, the makers of their modules, and the ID tails of those modules' runs. None takes all."""


class Excerpt(Matrix):
    """Chosen sources, modules and runs. It never looks at the other sources."""

    def __init__(self, whole: Matrix, chosen: Chosen) -> None:
        super().__init__(whole.catalog, whole.selection, (self._kept, *whole.sieves))
        self._whole, self._chosen, self._rows = whole, chosen, whole._rows

    def select(self, selection: Selection) -> Matrix:
        return Excerpt(self._whole.select(selection), self._chosen)

    def sieve(self, sieve: Sieve) -> Matrix:
        return Excerpt(self._whole.sieve(sieve), self._chosen)

    @cached_property
    def sources(self) -> list[Source]:
        return [source for source in self._whole.sources if source in self._chosen]

    def _kept(self, batch: Batch) -> Batch | None:
        module, group = batch
        builds = self._chosen.get(module.source, {})
        if builds is None or (tails := builds.get(module.build.maker, ())) is None:
            return batch
        if not tails or set(group.id_tails).isdisjoint(tails):
            return None
        return batch.pick(index for index, tail in enumerate(group.id_tails) if tail in tails)


class Trimmed(Matrix):
    """Every source's row cut alike, so that sources still share their expansion."""

    def __init__(self, whole: Matrix, trim: Callable[[Build, Group], Group | None]) -> None:
        super().__init__(whole.catalog, whole.selection, whole.sieves)
        self._whole, self._trim = whole, trim

    def select(self, selection: Selection) -> Matrix:
        return Trimmed(self._whole.select(selection), self._trim)

    def sieve(self, sieve: Sieve) -> Matrix:
        return Trimmed(self._whole.sieve(sieve), self._trim)

    @cached_property
    def sources(self) -> list[Source]:
        return self._whole.sources

    def _expand_row(self, profile: Profile) -> Iterator[tuple[Build, Group]]:
        for build, group in self._whole._rows[profile]:
            if kept := self._trim(build, group):
                yield build, kept
