"""What all kinds of entry share."""

from typing import Annotated, Any, ClassVar

from msgspec import Struct

from catalog.core import shapes
from catalog.core.shapes import REQUIRED

Text = Annotated[str, shapes.Text()]
Words = Annotated[tuple[str, ...], shapes.ListOf(shapes.Text(), unique=True)]
Flag = Annotated[bool, shapes.Boolean()]
Flags = Annotated[tuple[str, ...], shapes.ListOf(shapes.Verbatim())]
Checksum = Annotated[str, shapes.Checksum()]
Runner = Annotated[str | tuple[str, ...], shapes.Runner()]
Minutes = Annotated[int | None, shapes.Integer(minimum=1)]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A frozen value with named fields."""


class Entry(Record, frozen=True, kw_only=True):
    """What all kinds share. The class itself stands for the kind."""

    section: ClassVar[str]
    """The kind's name in catalog files."""
    noun: ClassVar[str]
    scope_fields: ClassVar[tuple[str, ...]] = ()
    """Names are unique among the live entries that agree on these fields."""
    fixed_fields: ClassVar[tuple[str, ...]] = ()
    """What never changes once saved."""

    id: str
    name: Annotated[str, shapes.Name(), REQUIRED] = ""
    aliases: Annotated[tuple[str, ...], shapes.ListOf(shapes.Name(), unique=True)] = ()
    description: Annotated[str, shapes.Prose()] = ""
    tags: Words = ()
    options: Annotated[dict[str, Any], shapes.Options()] = {}
    retired: Flag = False
    origin: str = ""
    """The file that manages the entry, if one does."""

    @property
    def scope(self) -> tuple[str, ...]:
        return tuple(getattr(self, field) for field in self.scope_fields)

    @property
    def active(self) -> bool:
        """Whether selectors see the entry."""
        return not self.retired


class KeyedEntry(Entry, frozen=True, kw_only=True):
    """An entry whose key is hashed into the IDs of its runs."""

    fixed_fields: ClassVar[tuple[str, ...]] = ("key",)

    key: Annotated[str, shapes.Key()] = ""
    reserved: Flag = False
    replaces: Annotated[str, shapes.Key()] = ""
    """The key of the entry whose place this one took."""

    @property
    def active(self) -> bool:
        return not (self.retired or self.reserved)


Kind = type[Entry]
