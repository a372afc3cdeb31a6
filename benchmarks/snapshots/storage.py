"""Storing snapshots, and reading them back as frozen catalogs. `past.take` takes one."""

import hashlib
import zlib
from functools import lru_cache
from typing import Any

from benchmarks.matrix import matrix_of
from benchmarks.models import Snapshot
from catalog import store
from catalog.core import shapes
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.packing import pack, unpack
from catalog.core.problems import ConflictError, InvalidError, NotFoundError, Problem, suggest
from catalog.core.shapes.base import reading_field
from catalog.store.reading import latest

LIVE = "live"
"""Stands for the database's present catalog wherever a snapshot's name may."""
FILE_SUFFIXES = (".yaml", ".yml", ".json")
_LOADED = 4


def freeze(name: str, actor: str, note: str = "", other: Catalog | None = None) -> Snapshot:
    """Stores the live catalog, or another, which is then of revision 0."""
    name, note = _read("name", shapes.Name(), name), _read("note", shapes.Prose(), note)
    if fold(name) == LIVE or name.lower().endswith(FILE_SUFFIXES) or not name.isprintable():
        message = f"must be printable, and read neither as a catalog file nor as {LIVE!r}"
        raise InvalidError([Problem(message, path=("name",))])
    with store.locked():
        if taken := Snapshot.objects.filter(folded_name=fold(name)).first():
            message = f"the snapshot {taken.name!r} exists, and cannot be changed"
            raise ConflictError([Problem(message, path=("name",))])
        catalog = other or store.current()
        packed = pack(catalog).encode()
        return Snapshot.objects.create(
            name=name,
            folded_name=fold(name),
            note=note,
            actor=actor,
            revision=0 if other else latest().number,
            runs=matrix_of(catalog).count(),
            digest=hashlib.sha256(packed).hexdigest(),
            content=zlib.compress(packed, 3),
        )


def find(name: str) -> Snapshot:
    """The snapshot of this name, in any letter case."""
    wanted = Snapshot.objects.filter(folded_name=fold(name.strip()))
    if found := name.isprintable() and wanted.first():
        return found
    names = Snapshot.objects.values_list("name", flat=True)
    raise NotFoundError(f"Unknown snapshot {name[:300]!r}.{suggest(name, names)}")


def catalog_of(snapshot: Snapshot) -> Catalog:
    return _load(snapshot.digest)


def describe(snapshot: Snapshot) -> dict[str, Any]:
    fields = ("name", "note", "actor", "revision", "runs", "digest")
    return {name: getattr(snapshot, name) for name in fields} | {"time": snapshot.time.isoformat()}


@lru_cache(maxsize=_LOADED)
def _load(digest: str) -> Catalog:
    """Kept by content, which cannot go stale whatever becomes of the database."""
    content = Snapshot.objects.filter(digest=digest).values_list("content", flat=True)[0]
    return Catalog().with_entries(unpack(zlib.decompress(content)))


def _read(field: str, shape: shapes.Shape, value: Any) -> str:
    with reading_field(field):
        return str(shape.read(value, Catalog()))
