"""Finding an ID that only snapshots still have.

Such a run left the matrix at some point: it is in one snapshot and not in the next. Only those
departures are indexed, in the database and by model, so a look-up loads just the snapshots that
match, and expands just the models that do.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from benchmarks.matrix import Batch, Selection, lookup, matrix_of
from benchmarks.matrix.changes.runs import departures
from benchmarks.matrix.modules import Module
from benchmarks.models import Departures, Snapshot
from benchmarks.snapshots.storage import catalog_of, freeze
from catalog.core.entries import Model
from catalog.core.frozen import Catalog
from catalog.core.problems import NotFoundError

_DIGITS_KEPT = 10
_INDEXED_AT_ONCE = 50_000
"""More departures than these wait for the first look-up, so that taking a snapshot stays cheap."""


class Departed(NamedTuple):
    item: Batch | Module
    snapshot: Snapshot
    """The last one to have it."""


def take(name: str, actor: str, note: str = "", other: Catalog | None = None) -> Snapshot:
    """As `freeze`, and indexes the runs that left since the last snapshot."""
    snapshot = freeze(name, actor, note, other)
    if previous := Snapshot.objects.filter(pk__lt=snapshot.pk).first():
        found = _prefixes(catalog_of(previous), catalog_of(snapshot))
        if len(prefixes := list(islice(found, _INDEXED_AT_ONCE))) < _INDEXED_AT_ONCE:
            _store(previous, "".join(prefixes))
    return snapshot


def find(live: Catalog, prefix: str, *, modules: bool) -> Departed | None:
    """The run or module that the live matrix lacks, as the last snapshot to have it defined it."""
    found: dict[str, Departed] = {}
    wanted = f",{prefix[:_DIGITS_KEPT]}"
    for snapshot, index in _candidates(live, wanted):
        models = frozenset(line.partition(",")[0] for line in index.split() if wanted in line)
        matrix = matrix_of(catalog_of(snapshot)).select(Selection({Model: models}))
        try:
            item = lookup.find(matrix.catalog, prefix, modules=modules, among=matrix)
        except NotFoundError:
            continue
        found.setdefault(lookup.id_of(item), Departed(item, snapshot))
        if len(found) > 1:
            raise lookup.AmbiguousError.among(prefix, found)
        if prefix in found:
            break
    return next(iter(found.values()), None)


def _candidates(live: Catalog, wanted: str) -> Iterator[tuple[Snapshot, str]]:
    """The snapshots after which an ID that starts so departed, newest first, with their index."""
    if (newest := Snapshot.objects.first()) is None:
        return
    since_newest = live.derive(_departures_by_digest)
    if (prefixes := since_newest.get(newest.digest)) is None:
        since_newest.clear()
        prefixes = since_newest[newest.digest] = "".join(_prefixes(catalog_of(newest), live))
    if wanted in prefixes:
        yield newest, prefixes
    _complete_index(newest)
    for snapshot in Snapshot.objects.filter(departures__prefixes__contains=wanted):
        yield snapshot, snapshot.departures.prefixes


def _departures_by_digest(live: Catalog) -> dict[str, str]:
    """A place, on the live catalog, for what has departed since the newest snapshot."""
    return {}


def _complete_index(newest: Snapshot) -> None:
    """Indexes the departures that were too many to index when the next snapshot was taken."""
    lacking = Snapshot.objects.filter(departures=None, pk__lt=newest.pk)
    if waiting := set(lacking.values_list("pk", flat=True)):
        for later, snapshot in pairwise(Snapshot.objects.filter(pk__gte=min(waiting))):
            if snapshot.pk in waiting:
                _store(snapshot, "".join(_prefixes(catalog_of(snapshot), catalog_of(later))))


def _store(snapshot: Snapshot, prefixes: str) -> None:
    row = Departures(snapshot=snapshot, prefixes=prefixes)
    Departures.objects.bulk_create([row], ignore_conflicts=True)  # A race computes the same.


def _prefixes(old: Catalog, new: Catalog) -> Iterator[str]:
    """The index in pieces: lines of a model's ID and the starts of the IDs that departed."""
    for source, stretch in departures(old, new):
        yield f"\n{source.model.id}"
        for ids in stretch.ids(source):
            yield from [f",{full[:_DIGITS_KEPT].decode()}" for full in ids]
