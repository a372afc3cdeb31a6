"""The admin of every kind. A kind's own class says only what its pages show."""

from collections.abc import Callable, Mapping
from functools import partial, update_wrapper
from typing import Any, ClassVar

from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from catalog import store
from catalog.admin import editing, history, listing, variants
from catalog.admin.forms.choosing import controls_of
from catalog.admin.forms.controls import Control
from catalog.core.documents import Document
from catalog.core.entries import KeyedEntry, Kind
from catalog.core.frozen import Catalog
from catalog.permissions import Scope, ScopedAdmin, require

_COMMON_SECTIONS = {
    "Labels and notes": ("tags", "aliases", "description", "options"),
    "Identity": ("key", "replaces", "reserved"),
}


class EntryAdmin(ScopedAdmin, admin.ModelAdmin):
    """Fields go by their names in documents. Rows are neither read nor saved here."""

    intro: ClassVar[str]
    """What the kind is, for someone who is new."""
    columns: ClassVar[tuple[str, ...]] = ()
    filters: ClassVar[tuple[str, ...]] = ()
    sections: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Fields that no section names come first."""
    upload_help: ClassVar[str] = ""
    """If set, the form takes a file that `read_upload` fills fields from."""

    @property
    def kind(self) -> Kind:
        kind: Kind = self.model.entry_kind
        return kind

    def controls(self, catalog: Catalog) -> dict[str, Control]:
        controls = controls_of(self.kind, catalog)
        del controls["retired"]  # It has a button of its own.
        return controls

    def layout(self, catalog: Catalog) -> dict[str, tuple[str, ...]]:
        sections = {**self.sections, **_COMMON_SECTIONS}
        placed = {name for names in sections.values() for name in names}
        controls = self.controls(catalog)
        required_first = sorted(controls, key=lambda name: not controls[name].required)
        return {"": tuple(name for name in required_first if name not in placed)} | sections

    def initial(self, catalog: Catalog) -> Document:
        """What a new entry's form starts with."""
        return {}

    def read_upload(self, file: UploadedFile, catalog: Catalog) -> Document:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        views: dict[str, tuple[str, Callable[..., HttpResponse]]] = {
            "changelist": ("", listing.entries),
            "add": ("add/", editing.add),
            "change": ("<str:entry>/change/", editing.change),
            "history": ("<str:entry>/history/", history.of_entry),
            "restore": ("<str:entry>/restore/<int:revision>/", history.restore),
        }
        if issubclass(self.kind, KeyedEntry):
            views["variants"] = ("<str:entry>/variants/", variants.make)
        return [
            path(
                route,
                self.admin_site.admin_view(update_wrapper(partial(self._serve, view), view)),
                name=f"catalog_{self.opts.model_name}_{name}",
            )
            for name, (route, view) in views.items()
        ]

    def _serve(
        self, view: Callable[..., HttpResponse], request: HttpRequest, **arguments: Any
    ) -> HttpResponse:
        require(request, Scope.READ if request.method in ("GET", "HEAD") else Scope.WRITE)
        catalog = store.current()
        if "entry" in arguments:
            arguments["entry"] = catalog.find(self.kind, arguments["entry"])
        return view(request, self, catalog, **arguments)
