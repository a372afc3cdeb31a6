"""The filters of a kind's list."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from catalog.api.operations import PAGING, Parameter, Parameters, switch
from catalog.core import shapes
from catalog.core.entries import Entry, KeyedEntry, Kind
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.problems import NotFoundError, suggest
from catalog.core.references import Ref
from catalog.core.searching import search


@cache
def list_parameters(kind: Kind) -> Parameters:
    parameters = {
        "search": Parameter("Words that must all be in the name, aliases, tags or key."),
        "tag": Parameter("Only entries with one of these tags.", repeated=True),
        "retired": Parameter(
            "`false` (the default) lists live entries, `true` retired ones, and `any` both.",
            shapes.Choice("false", "true", "any"),
        ),
    }
    if issubclass(kind, KeyedEntry):
        parameters["reserved"] = switch("Only entries that are reserved, or only those not.")
    for name in _filtered_fields(kind):
        parameters[name] = Parameter(f"Only entries with this {name}.", repeated=True)
    return parameters | PAGING


def listed(catalog: Catalog, kind: Kind, query: Mapping[str, Any]) -> Sequence[Entry]:
    entries: Sequence[Entry] = search(catalog, kind, query.get("search", ""))
    allowed = {
        name: {_value(catalog, kind, field, text) for text in query[name]}
        for name, field in _filtered_fields(kind).items()
        if name in query
    }
    if (retired := query.get("retired", "false")) != "any":
        allowed["retired"] = {retired == "true"}
    if "reserved" in query:
        allowed["reserved"] = {query["reserved"]}
    for name, values in allowed.items():
        entries = [entry for entry in entries if getattr(entry, name) in values]
    if tags := {_tag(catalog, kind, text) for text in query.get("tag", ())}:
        entries = [entry for entry in entries if not tags.isdisjoint(map(fold, entry.tags))]
    return entries


def _filtered_fields(kind: Kind) -> dict[str, shapes.Field]:
    """The kind's scope, and each field that names one other entry."""
    return {
        name: field
        for name, field in shapes.fields_of(kind).items()
        if name in kind.scope_fields or isinstance(field.shape, Ref)
    }


def _tag(catalog: Catalog, kind: Kind, text: str) -> str:
    if fold(text) not in (known := catalog.tags(kind).known):
        raise NotFoundError(f"No {kind.noun} has the tag {text[:300]!r}.{suggest(text, known)}")
    return fold(text)


def _value(catalog: Catalog, kind: Kind, field: shapes.Field, text: str) -> Any:
    """The stored value that the text means. An unknown one is an error, not an empty list."""
    if isinstance(field.shape, Ref):
        return catalog.find(field.shape.kind, text, field.shape.scope).id
    known = {getattr(entry, field.attribute) for entry in catalog.all(kind)}
    for spelling in (text, shapes.field_name(text)):
        if spelling in known:
            return spelling
    raise NotFoundError(f"Unknown {field.name} {text[:300]!r}.{suggest(text, known)}")
