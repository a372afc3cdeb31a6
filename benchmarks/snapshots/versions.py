"""Which catalog a name stands for: the live one, a snapshot or, on the command line, a file."""

from collections.abc import Iterable
from pathlib import Path

from benchmarks.matrix.validity import check_matrix
from benchmarks.snapshots import storage
from catalog import store
from catalog.core.frozen import Catalog
from catalog.core.keys import fold


class LocalFile(str):
    """A path typed on the command line. A request's text is never one, so it opens no file."""


def file_or_name(typed: str) -> str:
    """A command's argument that may be a file, such as `base.yaml` or `/dev/fd/63`."""
    path = Path(typed)
    special = typed.startswith(("/", "./", "../")) and path.exists()
    return LocalFile(typed) if special or typed.lower().endswith(storage.FILE_SUFFIXES) else typed


def catalog_named(name: str) -> Catalog:
    if isinstance(name, LocalFile):
        return catalog_from_files([name])
    if fold(name) == storage.LIVE:
        return store.current()
    return storage.catalog_of(storage.find(name))


def catalog_from_files(paths: Iterable[str]) -> Catalog:
    """Validated as an import is, with no database."""
    from catalog.files.source import Source
    from catalog.importing import read_files

    catalog = read_files([Source.at(path) for path in paths])
    check_matrix(catalog)
    return catalog
