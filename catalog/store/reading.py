"""Rows to the frozen catalog, which each process keeps until the revision moves on."""

import threading
from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

import msgspec
import orjson
from django.db.models import JSONField, TextField
from django.db.models.functions import Cast

from catalog.core.entries import Entry
from catalog.core.frozen import Catalog
from catalog.core.packing import unpack_all
from catalog.models import TABLE_OF_KIND, Revision


class Head(NamedTuple):
    """A revision. The default stands for the empty catalog before the first."""

    number: int = 0
    token: UUID | None = None


_known = (Head(), Catalog())
_loading = threading.Lock()


def current() -> Catalog:
    """The catalog as one revision left it: one query when that has not changed."""
    head, catalog = _known
    if head == latest():
        return catalog
    with _loading:
        head, catalog = _known
        # A write may land between two of the queries. Rows are never deleted, so reading again
        # what is newer than the revision that the pass began at makes the mixture whole.
        while (newest := latest()) != head:
            if not _is_in_history(head):
                head, catalog = Head(), Catalog()
            head, catalog = newest, catalog.with_entries(_changed_since(head.number))
        remember(head, catalog)
        return catalog


def latest() -> Head:
    return Head(*Revision.objects.order_by("-number").values_list("number", "token").first() or ())


def remember(head: Head, catalog: Catalog) -> None:
    global _known
    _known = (head, catalog)


def _is_in_history(head: Head) -> bool:
    """A rollback or a restore takes a revision away, and its number is then given again."""
    return head.token in Revision.objects.filter(pk=head.number).values_list("token", flat=True)


def _changed_since(revision: int) -> Iterator[Entry]:
    for kind, table in TABLE_OF_KIND.items():
        names = kind.__struct_fields__
        # Django would decode each JSON cell with the standard library, at ten times the cost.
        packed = [name for name in names if isinstance(table._meta.get_field(name), JSONField)]
        columns = [Cast(name, TextField()) if name in packed else name for name in names]
        rows = table.objects.filter(revision__gt=revision).values_list(*columns)
        documents = [dict(zip(names, row, strict=True)) for row in rows]
        for document in documents:
            for name in packed:
                document[name] = orjson.loads(document[name] or "null")
        if documents:
            # PostgreSQL returns the keys of a map in an order of its own.
            yield from unpack_all(kind, msgspec.json.encode(documents, order="sorted"))
