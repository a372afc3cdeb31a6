"""History as pages tell it: revision by revision."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, QuerySet, Window
from django.db.models.functions import RowNumber

from catalog import store
from catalog.core.entries import KIND_OF_SECTION, Entry
from catalog.editing import history
from catalog.models import Change


@dataclass
class Summary:
    """Some of one revision's changes."""

    events: list[tuple[history.Event, Entry]]
    others: int = 0

    @property
    def first(self) -> history.Event:
        return self.events[0][0]


def numbers_of(changes: QuerySet[Change]) -> "QuerySet[Change, int]":
    """The revisions that made these changes, newest first."""
    return changes.order_by("-revision_id").values_list("revision_id", flat=True).distinct()


def summaries(changes: QuerySet[Change], numbers: Iterable[int], most: int) -> list[Summary]:
    """The first changes of each revision, so that one large import hides no other."""
    ranked = changes.filter(revision__in=list(numbers)).annotate(
        place=Window(RowNumber(), partition_by="revision_id", order_by="id"),
        size=Window(Count("id"), partition_by="revision_id"),
    )
    first = ranked.filter(place__lte=most).order_by().values_list("id", "revision_id", "size")
    sizes = {number: size for _, number, size in first}
    shown = changes.filter(id__in=[row_id for row_id, _, _ in first])
    found = by_revision(list(shown.order_by("-revision_id", "id")))
    for summary in found:
        summary.others = sizes[summary.first.revision] - len(summary.events)
    return found


def by_revision(changes: Sequence[Change]) -> list[Summary]:
    catalog = store.current()  # After the rows, which may name entries that were just created.
    return [
        Summary([(event, catalog.get(KIND_OF_SECTION[event.kind], event.id)) for event in events])
        for _, events in groupby(history.events(catalog, changes), lambda event: event.revision)
    ]
