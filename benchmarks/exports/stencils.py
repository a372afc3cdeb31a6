"""Writing a million runs without building a million records.

A format encodes each placement once, with holes where a module's values go. That is a stencil:
for each run it only remains to hash the ID and pour the module's values in.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, repeat

from benchmarks.matrix import Batch
from benchmarks.matrix.holes import HOLE, hole
from benchmarks.matrix.modules import Compilation, Import, Module
from benchmarks.matrix.placements import Execution, Group
from catalog.core.frozen import Catalog

_STENCILS_KEPT = 120_000

Values = dict[bytes, bytes]
Half = tuple[bytes, tuple[bytes, ...]]
"""The hole for a module's half of the fingerprint, and the holes whose values it covers."""
Cut = tuple[bytes, Half]


class Stencilled:
    """A format in which a run is `opening`, its ID, its stencil filled, and its ending.

    Get one with `catalog.derive(Format)`, so that its stencils last as long as the catalog.
    """

    opening: bytes
    has_fingerprints = True

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._stencils: dict[object, dict[object, Cut]] = {}
        self._room = _STENCILS_KEPT

    def escape(self, text: str) -> bytes:
        """A module's text, fit for a hole in the run stage or the options."""
        raise NotImplementedError

    def body(self, execution: Execution, module: Module) -> bytes:
        """A run after its ID, with holes. `module` stands for every module of its shape."""
        raise NotImplementedError

    def endings(self, group: Group) -> list[bytes]:
        """What each run ends with: the fields that its blocks and rules decide."""
        raise NotImplementedError

    def own_values(self, module: Module) -> Values:
        """What goes in the holes that `body` makes itself."""
        raise NotImplementedError

    def encode(self, batch: Batch) -> bytes:
        return b"".join(self.pieces(batch, batch.ids()))

    def pieces(self, batch: Batch, ids: list[str]) -> Iterator[bytes]:
        module, group = batch
        definition = module.definition
        stencils, endings, halves = group.cache.get((self, definition.shape)) or self._cut(batch)
        values = self.own_values(module)
        values |= self._escaped(definition.imported)
        values |= self._escaped(definition.compiled)
        for name, holes in halves if self.has_fingerprints else ():
            values[name] = definition.half(holes).encode()
        bodies = [stencil % values for stencil in stencils]
        return chain.from_iterable(zip(repeat(self.opening), map(str.encode, ids), bodies, endings))

    def _escaped(self, part: Import | Compilation) -> Values:
        if (values := part.cache.get(self)) is None:
            texts = part.masked.texts
            values = part.cache[self] = {name: self.escape(text) for name, text in texts.items()}
        return values

    def _cut(self, batch: Batch) -> tuple[list[bytes], list[bytes], set[Half]]:
        module, group = batch
        shape = module.definition.shape
        known = self._stencils.setdefault(shape, {})
        stencils, halves = [], set()
        for placement, effect in zip(group.placements, group.effects, strict=True):
            key = (placement.id_tail, effect.extra_flags)
            if (cut := known.get(key)) is None:
                cut = self._stencil(placement.fill(module, effect.extra_flags), module)
                if self._room > 0:
                    self._room -= 1
                    known[key] = cut
            stencils.append(cut[0])
            halves.add(cut[1])
        result = stencils, self.endings(group), halves
        if self._room > 0:
            group.cache[self, shape] = result
        return result

    def _stencil(self, execution: Execution, module: Module) -> Cut:
        pieces = HOLE.split(self.body(execution, module).replace(b"%", b"%%"))
        pieces[1::2] = [b"%%(%b)b" % name.replace(b"%%", b"%") for name in pieces[1::2]]
        return b"".join(pieces), _half_of(execution.holes)


def fingerprint(execution: Execution) -> str:
    """A run's fingerprint, with a hole for the module's half."""
    return hole(_half_of(execution.holes)[0].decode()) + execution.fingerprint_half


@lru_cache(maxsize=1024)
def _half_of(holes: tuple[bytes, ...]) -> Half:
    """Placements that read different values of the module need different halves from it."""
    return b" ".join((b"half", *holes)), holes
