"""An export's mark, by which an import tells what changed after the export was made.

It is a digest of the entries, not a revision, so that equal catalogs export to equal files.
"""

import hashlib
from collections.abc import Iterable

from msgspec.structs import replace

from catalog.core.documents import canonical
from catalog.core.entries import Entry, Kind
from catalog.core.frozen import Catalog

MARK_FIELD = "based_on"


def mark_of(catalog: Catalog, kinds: Iterable[Kind]) -> str:
    """Empty if there are no entries of these kinds."""
    return spelled(total_of(catalog, kinds))


def total_of(catalog: Catalog, kinds: Iterable[Kind]) -> int:
    return sum(share_of(entry) for kind in kinds for entry in catalog.table(kind).by_id.values())


def share_of(entry: Entry | None) -> int:
    """Shares add up, so that the mark of an earlier revision costs only the changes since."""
    if entry is None:
        return 0
    return int.from_bytes(hashlib.sha256(canonical(replace(entry, origin=""))).digest()[:8])


def spelled(total: int) -> str:
    return f"{total % 2**64:016x}" if total else ""
