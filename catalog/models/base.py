"""What all tables of entries share, and short ways to declare their columns."""

from typing import Any, ClassVar, NoReturn

from django.db import models
from django.db.models import Q

from catalog.core.entries import Kind
from catalog.core.keys import TRANSPARENT_KEY


def text(help_text: str) -> "models.TextField[str, str]":
    return models.TextField(blank=True, help_text=help_text)


def items(help_text: str) -> "models.JSONField[Any, Any]":
    return models.JSONField(default=list, blank=True, help_text=help_text)


def mapping(help_text: str, verbose_name: str | None = None) -> "models.JSONField[Any, Any]":
    return models.JSONField(verbose_name, default=dict, blank=True, help_text=help_text)


def runner_labels(help_text: str) -> "models.JSONField[Any, Any]":
    return models.JSONField(default=str, blank=True, help_text=help_text)


def reference(to: str, help_text: str, *, null: bool = True) -> "models.ForeignKey[Any, Any]":
    return models.ForeignKey(
        to, models.PROTECT, null=null, blank=null, related_name="+", help_text=help_text
    )


def holds(name: str, condition: Q) -> models.CheckConstraint:
    return models.CheckConstraint(condition=condition, name=f"%(class)s_{name}")


def required_unless_reserved(field: str) -> models.CheckConstraint:
    return holds(f"has_{field}", Q(reserved=True) | Q(**{f"{field}__isnull": False}))


class Entry(models.Model):
    entry_kind: ClassVar[Kind]

    id = models.UUIDField(primary_key=True, editable=False)
    name = models.CharField(
        max_length=255, help_text="For people: free to change, and matched whatever its case."
    )
    aliases = items("Other names that find this entry, such as a constant in your code.")
    description = text("A note for your colleagues.")
    tags = items("Labels that suites and rules select by, as tag:NAME.")
    options = mapping(
        "Whatever else your team needs. A template reads one as ${ROOT.options.NAME}."
    )
    retired = models.BooleanField(
        default=False,
        help_text="A retired entry is in no run and yields its name, but not its key.",
    )
    origin = models.CharField(
        max_length=255, blank=True, editable=False, help_text="The file that manages this entry."
    )
    revision = models.PositiveIntegerField(
        db_index=True, editable=False, help_text="The catalog revision that last changed it."
    )

    objects: ClassVar[models.Manager[Any]] = models.Manager()

    class Meta:
        abstract = True
        default_permissions = ("add", "change", "view")
        constraints: ClassVar[list[models.BaseConstraint]] = [holds("has_name", ~Q(name=""))]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Write entries through catalog.store, which validates and keeps history.")

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Entries are retired, never deleted, so that no key is reused.")


class KeyedEntry(Entry):
    key = models.CharField(
        max_length=255,
        unique=True,
        help_text="Hashed into run IDs, so it never changes: a UUID, with a suffix for a variant. "
        "Leave it empty to get a new one.",
    )
    reserved = models.BooleanField(
        default=False, help_text="Only holds its key and name. No selector sees it."
    )
    replaces = text("The key of the entry that this one retires and stands in for.")

    class Meta(Entry.Meta):
        abstract = True
        constraints: ClassVar[list[models.BaseConstraint]] = [
            *Entry.Meta.constraints,
            holds(
                "key_is_hashable",
                ~Q(key__in=["", TRANSPARENT_KEY]) & ~Q(key__contains=":") & ~Q(key__contains=" "),
            ),
        ]


class Name(models.Model):
    """A name or alias of a live entry, folded in Python since SQLite's lower() knows only ASCII."""

    scope = models.CharField(max_length=400)
    folded = models.TextField()
    entry_id = models.UUIDField(db_index=True)

    class Meta:
        default_permissions = ()
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["scope", "folded"], name="name_is_unique_in_scope")
        ]

    def __str__(self) -> str:
        return self.folded
