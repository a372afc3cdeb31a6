"""Splitting a matrix into shards of about equal duration.

Everything is ordered by key and never by name, so that renaming an entry moves no run.
"""

import re
from collections import Counter
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from benchmarks.matrix.expansion import Matrix, matrix_of
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Build, Source
from benchmarks.matrix.narrowing import Excerpt
from benchmarks.matrix.rows import row_key
from benchmarks.matrix.shards.balancing import Lineup, Piece, deal, load_of
from benchmarks.matrix.shards.weights import Weights
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError

MAX_SHARDS = 10_000
_TOLERATED_PERCENT = 110
_TAIL = attrgetter("id_tail")
_SHARD = re.compile(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*(:modules)?\s*", re.IGNORECASE)


class Shard(NamedTuple):
    number: int
    total: int
    of_modules: bool = False
    """Whether the work is to compile, so that a module counts once and is never split."""

    @classmethod
    def read(cls, text: str) -> "Shard":
        found = _SHARD.fullmatch(text)
        if not found or not 1 <= int(found[1]) <= int(found[2]) <= MAX_SHARDS:
            raise BenchgridError(
                f"A shard is I/N, with I from 1 to N and N up to {MAX_SHARDS:,}, "
                f"not {text[:100]!r}."
            )
        return cls(int(found[1]), int(found[2]), bool(found[3]))

    def __str__(self) -> str:
        return f"{self.number}/{self.total}{':modules' if self.of_modules else ''}"

    def of(self, matrix: Matrix) -> Matrix:
        if matrix is matrix_of(matrix.catalog) and not self.of_modules:
            workload = matrix.catalog.derive(_whole_workload)
        else:
            workload = Workload(matrix, of_modules=self.of_modules)
        return workload.excerpt(workload.dealt(self.total)[self.number - 1])


class Workload:
    """A matrix, weighed so that it can be dealt out.

    A piece's owner is a source, and its items are then builds: whole modules. Once a module is
    split, the owner is its source and build, and the items are its placements' ID tails.
    """

    def __init__(self, matrix: Matrix, *, of_modules: bool = False) -> None:
        self.matrix, self.of_modules = matrix, of_modules
        self._weights = matrix.catalog.derive(Weights)

    @cached_property
    def weight(self) -> int:
        return load_of(self._modules)

    def split(self, count: int) -> list[Matrix]:
        """The shards that have runs."""
        return [self.excerpt(pieces) for pieces in self.dealt(count) if pieces]

    def dealt(self, count: int) -> list[list[Piece]]:
        """Whole modules, if the heaviest shard is then within the tolerance.

        Else it tries splitting the modules that would take a shard past it, and then all the
        heavy ones, and keeps the best of the tries.
        """
        tolerated = self.weight * _TOLERATED_PERCENT // (100 * count)
        best = deal(self._modules, count, lambda stone, load: None)
        for brim in () if self.of_modules else (tolerated, 0):
            if _heaviest(best) > tolerated:
                best = min(best, self._dealt_up_to(brim, count), key=_heaviest)
        return best

    def excerpt(self, pieces: list[Piece]) -> Matrix:
        chosen: dict[Source, Any] = {}
        for piece in pieces:
            if not isinstance(piece.owner, Source):
                source, build = piece.owner
                chosen.setdefault(source, {}).setdefault(build, set()).update(piece.items)
            elif piece.stop - piece.start == len(piece.lineup.items):
                chosen[piece.owner] = None
            else:
                chosen.setdefault(piece.owner, {}).update(dict.fromkeys(piece.items))
        return Excerpt(self.matrix, chosen)

    def _dealt_up_to(self, brim: int, count: int) -> list[list[Piece]]:
        """Splits each heavy module that would take its shard's load above `brim`."""

        def crush(stone: Piece, load: int) -> Piece | None:
            if load > brim and isinstance(stone.owner, Source):
                return self._weighed_runs(stone.owner, stone.items[0])
            return None

        return deal(self._modules, count, crush)

    @cached_property
    def _modules(self) -> list[Piece]:
        lineups: dict[object, Lineup] = {}
        pieces = []
        for source in sorted(self.matrix.sources, key=lambda s: (s.model.key, key_of(s.config))):
            if (alike := row_key(self.matrix, source)) not in lineups:
                lineups[alike] = self._weighed_builds(source)
            pieces.append(
                Piece.whole(source, lineups[alike], self._weights.models.of(source.model))
            )
        return pieces

    def _weighed_builds(self, source: Source) -> Lineup:
        weights = self._weights
        placed: Counter[Build] = Counter()
        for module, group in self.matrix.batches_of(source):
            placed[module.build.maker] += weights.of_group(group)
        return Lineup(
            (weights.compile_configs.of(b.config) * (1 if self.of_modules else placed[b]), b)
            for b in sorted(placed, key=lambda build: key_of(build.config))
        )

    def _weighed_runs(self, source: Source, build: Build) -> Piece:
        weights = self._weights
        module = Excerpt(self.matrix, {source: {build: None}})
        groups = tuple(batch.group for batch in module.batches_of(source))
        # Modules with the same groups share a lineup, which is kept with the first group.
        others, lineup = groups[0].cache.get(Lineup, (None, None))
        if others != groups[1:]:
            placements = sorted([p for g in groups for p in g.placements], key=_TAIL)
            tails = map(_TAIL, placements)
            lineup = Lineup(zip(weights.of_placements(placements), tails, strict=True))
            groups[0].cache[Lineup] = groups[1:], lineup
        factor = weights.models.of(source.model) * weights.compile_configs.of(build.config)
        return Piece.whole((source, build), lineup, factor)


def _whole_workload(catalog: Catalog) -> Workload:
    return Workload(matrix_of(catalog))


def _heaviest(shards: list[list[Piece]]) -> int:
    return max(map(load_of, shards))
