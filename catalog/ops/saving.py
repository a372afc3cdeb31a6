"""Storing a model's op list, and a version of a backend's op table."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from catalog import store
from catalog.core.documents import Document, Draft
from catalog.core.edits import apply
from catalog.core.entries import Backend, Model, OpCapability
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError, InvalidError, Path
from catalog.core.shapes import field_name
from catalog.files import syntax, tables
from catalog.files.bundle import Bundle
from catalog.files.source import Source
from catalog.importing import import_bundle
from catalog.ops.graph import Graph

_ORIGIN_PREFIX = "op table "


def op_fields(graph: Graph) -> Document:
    """What a model takes from its graph. Its inputs stay as they are, since commands read them."""
    return {"ops": list(msgspec.to_builtins(graph.uses)), "op_dialect": graph.dialect}


def save_ops(
    model_name: str, graph: Graph, author: store.Author, *, dry_run: bool = False
) -> store.Outcome:
    model = store.current().find(Model, model_name)
    draft = Draft(Model, op_fields(graph), model.id, partial=True)
    return store.save([draft], author, dry_run=dry_run)


def import_table(
    source: Source,
    author: store.Author,
    *,
    backend: str = "",
    version: str = "",
    use: bool = False,
    dry_run: bool = False,
    force: bool = False,
) -> store.Outcome:
    """Load one version of a backend's table, in place of what an earlier import of it brought.

    `backend` and `version` win over those in the rows. The version comes into force with `use`,
    or if the backend has none.
    """
    notes: list[str] = []
    if tables.is_table(source):
        source = replace(source, kind=OpCapability.section)

    def edit(before: Catalog) -> Catalog:
        bundle = _TableBundle([source], before)
        if bundle.problems:
            raise InvalidError(bundle.problems)
        notes.extend(bundle.notes)
        rows = [draft for draft in bundle.drafts if draft.kind is OpCapability]
        if not rows:
            raise BenchgridError(f"{source.name}: has no rows of an op table.")
        names = {backend} if backend else _stated(rows, "backend")
        owner = _only({before.find(Backend, name).id for name in names}, "backend", source)
        table = version.strip() or _only(_stated(rows, "version"), "version", source)
        origin = _origin(before, owner, table)
        bundle.origins = {origin}
        bundle.drafts = [_placed(row, owner, table, origin) for row in rows]
        after = import_bundle(before, bundle, author, dry_run=dry_run, prune=True, force=force)
        in_force = before.get(Backend, owner).op_version
        if use or not in_force:
            return apply(after, [Draft(Backend, {"op_version": table}, owner, partial=True)])
        if in_force != table:
            notes.append(f"Version {in_force} stays in force, not {table}.")
        return after

    outcome = store.write(edit, author, dry_run=dry_run)
    outcome.notes = notes
    return outcome


class _TableBundle(Bundle):
    """Also reads a file that is just a list of rows, or of op names."""

    def _add_document(self, source: Source, data: Any, *args: Any, **options: Any) -> None:
        if not (data and isinstance(data, list)):
            return super()._add_document(source, data, *args, **options)

        def locate(index: int, path: Path) -> str:
            return syntax.locate(source.name, data, (index, *path))

        for index, row in enumerate(data):
            if row:
                document = {"op": row} if isinstance(row, str) else row
                self.drafts.append(Draft(OpCapability, document, locate=partial(locate, index)))
        return None


def _origin(catalog: Catalog, backend_id: str, version: str) -> str:
    """A table keeps the origin of its first import, also when its backend is renamed."""
    held = (row.origin for row in catalog.all(OpCapability) if row.scope == (backend_id, version))
    name = catalog.full_name(catalog.get(Backend, backend_id))
    fresh = f"{_ORIGIN_PREFIX}{version} of {name}"[:255]
    return next((origin for origin in held if origin.startswith(_ORIGIN_PREFIX)), fresh)


def _stated(rows: list[Draft], field: str) -> set[str]:
    documents = (row.document for row in rows if isinstance(row.document, Mapping))
    pairs = (pair for document in documents for pair in document.items())
    return {str(value).strip() for name, value in pairs if value and field_name(name) == field}


def _only(values: set[str], field: str, source: Source) -> str:
    if not values:
        option = "--op-version" if field == "version" else "--backend"
        raise BenchgridError(f"{source.name}: its rows name no {field}. Give one with {option}.")
    if len(values) > 1:
        raise BenchgridError(f"{source.name}: has more than one {field}. Use `import_catalog`.")
    return min(values)


def _placed(row: Draft, backend_id: str, version: str, origin: str) -> Draft:
    """The row as a whole entry of this table, whichever table it says it is from."""
    document = row.document
    if isinstance(document, Mapping):
        replaced = ("id", "backend", "version")
        document = {
            name: item for name, item in document.items() if field_name(name) not in replaced
        }
        document |= {"backend": backend_id, "version": version}
    return replace(row, document=document, origin=origin, partial=False)
