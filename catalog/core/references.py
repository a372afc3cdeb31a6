"""The shapes of values that point at other entries: names in documents, IDs in memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from catalog.core.keys import TRANSPARENT_KEY, fold
from catalog.core.problems import NotFoundError
from catalog.core.shapes import ListOf, MapOf, MisfitError, Text

if TYPE_CHECKING:
    from catalog.core.entries import Axis, AxisValue, Kind
    from catalog.core.frozen import Catalog

EVERYTHING = "*"
TAG_PREFIX = "tag:"
_AS_TYPED = "?"
"""After a tag in a document: it is meant, however like another it looks."""


class Ref(Text):
    def __init__(self, kind: Kind, scope: tuple[str, ...] | None = None) -> None:
        self.kind, self.scope = kind, scope

    def read(self, value: Any, catalog: Catalog) -> str:
        text = super().read(value, catalog)
        try:
            return catalog.find(self.kind, text, self.scope).id
        except NotFoundError as error:
            raise MisfitError(f"{error}{self.advice(text, catalog)}") from None

    def advice(self, unknown: str, catalog: Catalog) -> str:
        """A sentence to append to the error."""
        if self.scope and self.kind.scope_fields == ("vocabulary",):
            return f" A new one must be added to the terms, with the vocabulary {self.scope[0]}."
        return ""

    def write(self, value: Any, catalog: Catalog) -> Any:
        return catalog.reference(catalog.get(self.kind, value), self.scope)


class RefList(ListOf):
    item: Ref

    def __init__(self, item: Ref) -> None:
        super().__init__(item, unique=True)


class SelectorItem(Ref):
    """An entry, `tag:NAME` or `*`."""

    def read(self, value: Any, catalog: Catalog) -> str:
        text = Text().read(value, catalog)
        if text.lower().startswith(TAG_PREFIX):
            return TAG_PREFIX + self._read_tag(text[len(TAG_PREFIX) :], catalog)
        return text if text == EVERYTHING else super().read(text, catalog)

    def write(self, value: Any, catalog: Catalog) -> Any:
        if not value.startswith(TAG_PREFIX):
            return value if value == EVERYTHING else super().write(value, catalog)
        doubtful = catalog.tags(self.kind, self.scope).mistyped_for(value[len(TAG_PREFIX) :])
        return value + _AS_TYPED if doubtful or value.endswith(_AS_TYPED) else value

    def advice(self, unknown: str, catalog: Catalog) -> str:
        is_tag = fold(unknown) in catalog.tags(self.kind, self.scope).active
        return f" For the tag, write {TAG_PREFIX + unknown!r}." if is_tag else ""

    def _read_tag(self, text: str, catalog: Catalog) -> str:
        if not (tag := text.removesuffix(_AS_TYPED).strip()):
            raise MisfitError("names no tag")
        tags = catalog.tags(self.kind, self.scope)
        near = not text.endswith(_AS_TYPED) and tags.mistyped_for(tag)
        if near and not tags.is_selected(tag):
            raise MisfitError(
                f"No {self.kind.noun} has the tag {tag!r}. Did you mean {near!r}? "
                f"For a tag that is still to be given, write {TAG_PREFIX + tag + _AS_TYPED!r}."
            )
        return tag


class Selector(RefList):
    def __init__(self, kind: Kind) -> None:
        super().__init__(SelectorItem(kind))


class _AxisItem(SelectorItem):
    """A value of one axis, or its default."""

    def __init__(self, kind: Kind, axis: Axis) -> None:
        super().__init__(kind, (axis.id,))
        self.default = axis.default

    def read(self, value: Any, catalog: Catalog) -> str:
        if fold(Text().read(value, catalog)) == fold(self.default):
            return TRANSPARENT_KEY
        try:
            return super().read(value, catalog)
        except MisfitError as misfit:
            raise MisfitError(f"{misfit} The default is {self.default!r}.") from None

    def write(self, value: Any, catalog: Catalog) -> Any:
        return self.default if value == TRANSPARENT_KEY else super().write(value, catalog)


class AxisSelectors(MapOf):
    """For each axis, a selector of its values."""

    def __init__(self, axis: type[Axis], value: type[AxisValue]) -> None:
        super().__init__(Ref(axis), Selector(value))
        self.axis_kind, self.value_kind = axis, value

    def values_of(self, axis_id: str, catalog: Catalog) -> RefList:
        return RefList(_AxisItem(self.value_kind, catalog.get(self.axis_kind, axis_id)))

    def read_value(self, key: str, value: Any, catalog: Catalog) -> Any:
        if value in ("", [], ()):
            raise MisfitError("names no value")
        return self.values_of(key, catalog).read(value, catalog)

    def write(self, value: Any, catalog: Catalog) -> Any:
        selectors = {
            self.key.write(axis, catalog): self.values_of(axis, catalog).write(selector, catalog)
            for axis, selector in value.items()
        }
        return dict(sorted(selectors.items()))
