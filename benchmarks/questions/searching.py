"""Whatever someone pastes into one box: a name, a key, an ID or its start, a module's folder."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from benchmarks.matrix import Batch, Matrix, lookup, matrix_of
from benchmarks.matrix.modules import Module
from benchmarks.snapshots import past
from catalog.core.frozen import Catalog
from catalog.files.iree.schema import module_folder

LIMIT = 50
_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])", re.IGNORECASE)
_FOLDER = re.compile(re.escape(module_folder("")) + r"[\w.-]+", re.ASCII)


@dataclass(frozen=True)
class Hit:
    id: str
    name: str
    noun: str
    snapshot: str = ""
    """The last snapshot to have it, if it has left the matrix."""


def find_runs(catalog: Catalog, text: str) -> list[Hit]:
    """The first runs and modules that the text names, or that a path or log line mentions."""
    if (prefix := id_in(text)) is None:
        return [_hit(item) for item in islice(runs_called(matrix_of(catalog), text), LIMIT)]
    index = catalog.derive(lookup.IdIndex)
    found: Iterator[Batch | Module] = chain(index.runs(prefix), index.modules(prefix))
    if hits := [_hit(item) for item in islice(found, LIMIT)]:
        return hits
    older = past.find(catalog, prefix, modules=True)
    return [_hit(older.item, older.snapshot.name)] if older else []


def id_in(text: str) -> str | None:
    """The whole ID that a path or log line mentions, or the start of one that stands alone."""
    whole = _ID.search(text)
    return lookup.as_prefix(whole[0] if whole else text)


def runs_called(matrix: Matrix, text: str) -> Iterator[Batch | Module]:
    """Runs and modules by name, compared as IREE spells it in a folder: less the punctuation."""
    folder = _FOLDER.search(text)
    wanted = (folder[0] if folder else module_folder(text)).lower()
    seen = set()
    for source in matrix.sources:
        if not wanted.startswith(module_folder(source.name).lower() + "_"):
            continue
        for batch in matrix.batches_of(source):
            module = batch.module
            if wanted == (own := module_folder(module.name).lower()) and module.id not in seen:
                seen.add(module.id)
                yield module
            elif wanted.startswith(f"{own}_"):
                for position, name in enumerate(batch.names()):
                    if module_folder(name).lower() == wanted:
                        yield batch.pick([position])


def name_of(found: Batch | Module) -> str:
    return found.name if isinstance(found, Module) else found.names()[0]


def _hit(found: Batch | Module, snapshot: str = "") -> Hit:
    noun = "module" if isinstance(found, Module) else "run"
    return Hit(lookup.id_of(found), name_of(found), noun, snapshot)
