"""Finding runs and modules by ID, or by the first characters of one."""

import re
from array import array
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from benchmarks.matrix.expansion import Batch, Matrix, matrix_of
from benchmarks.matrix.modules import Module
from benchmarks.matrix.selection import Selection
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError, NotFoundError

SHORTEST_PREFIX = 4
_DIGITS_KEPT = 8
_SHOWN = 5


class AmbiguousError(BenchgridError):
    """A prefix that several IDs start with."""

    @classmethod
    def among(cls, prefix: str, ids: Iterable[str]) -> "AmbiguousError":
        return cls(f"Several IDs start with {prefix}, among them {', '.join(ids)}.")


class IdIndex:
    """The first characters of every ID, in the matrix's order: 9 MB for a million runs.

    They stand in one string, each after a comma, so that a look-up is one search for text.
    """

    def __init__(self, catalog: Catalog, among: Matrix | None = None) -> None:
        self.matrix = among or matrix_of(catalog)
        self._runs, self._modules = bytearray(), bytearray()
        self._first_runs = array("Q")
        position = 0
        for source, stretch in self.matrix.stretches():
            module_ids, run_ids = stretch.ids(source)
            self._modules += _prefixes(module_ids)
            self._runs += _prefixes(run_ids)
            for _, group in stretch.cells:
                self._first_runs.append(position)
                position += len(group.placements)

    def runs(self, prefix: str) -> Iterator[Batch]:
        """Each run whose ID starts so, as a batch of one."""
        for position in _positions(self._runs, prefix):
            (batch,) = self.matrix.page(position, position + 1)
            if batch.ids()[0].startswith(prefix):
                yield batch

    def modules(self, prefix: str) -> Iterator[Module]:
        seen = set()
        for position in _positions(self._modules, prefix):
            first_run = self._first_runs[position]
            ((module, _),) = self.matrix.page(first_run, first_run + 1)
            if module.id.startswith(prefix) and module.id not in seen:
                seen.add(module.id)
                yield Module(module.source, module.build.maker)


def as_prefix(text: str) -> str | None:
    prefix = text.strip().lower()
    return prefix if re.fullmatch(f"[0-9a-f]{{{SHORTEST_PREFIX},64}}", prefix) else None


def find(
    catalog: Catalog, text: str, *, modules: bool = True, among: Matrix | None = None
) -> Batch | Module:
    """The one run or module whose ID starts with the text, in the matrix or a part of it."""
    what = "run or module" if modules else "run"
    if (prefix := as_prefix(text)) is None:
        raise NotFoundError(
            f"{text[:100]!r} is not a {what} ID, nor its first {SHORTEST_PREFIX} or more digits."
        )
    whole = among in (None, matrix_of(catalog))
    index = catalog.derive(IdIndex) if whole else IdIndex(catalog, among)
    found: list[Batch | Module] = list(islice(index.runs(prefix), _SHOWN))
    found += islice(index.modules(prefix) if modules else (), _SHOWN)
    if not found:
        which = what if whole else f"selected {what}"
        raise NotFoundError(f"No {which} has an ID that starts with {prefix}.")
    if len(found) > 1:
        raise AmbiguousError.among(prefix, map(id_of, found))
    return found[0]


def id_of(found: Batch | Module) -> str:
    return found.id if isinstance(found, Module) else found.ids()[0]


def with_ids(matrix: Matrix, run_ids: Collection[str]) -> Matrix:
    """The matrix less the runs whose full IDs are not among these."""
    return matrix.sieve(
        lambda batch: batch.pick(i for i, run_id in enumerate(batch.ids()) if run_id in run_ids)
    )


def only_runs(matrix: Matrix, texts: Collection[str]) -> Matrix:
    """The matrix less the runs that these IDs or prefixes do not name."""
    runs = [
        run for text in texts if isinstance(run := find(matrix.catalog, text, modules=False), Batch)
    ]
    models = Selection.of(*(run.module.source.model for run in runs))
    return with_ids(matrix.select(models), {run.ids()[0] for run in runs})


def _prefixes(ids: list[bytes]) -> bytes:
    return b",".join([b"", *[whole[:_DIGITS_KEPT] for whole in ids]])


def _positions(prefixes: bytearray, prefix: str) -> Iterator[int]:
    wanted, offset = f",{prefix[:_DIGITS_KEPT]}".encode(), -1
    while (offset := prefixes.find(wanted, offset + 1)) >= 0:
        yield offset // (_DIGITS_KEPT + 1)
