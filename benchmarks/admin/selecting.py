"""The matrix's filters in a page's address: the same as the API's, so never a file."""

import shlex
from collections.abc import Callable, Collection, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from benchmarks.admin.pages import render, url, with_query
from benchmarks.exports import FORMATS
from benchmarks.filters import FILTERS, SWITCHES, selected_matrix
from benchmarks.matrix import Matrix
from benchmarks.matrix.selection import KIND_OF_FILTER
from catalog import store
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError, NotFoundError, suggest

T = TypeVar("T")

_IN_THE_FORM = ("suite", "toolchain", "backend", "model", "compile_config", "device")
_PAGING = ("p", "c", "t")
_SELECTIONS_KEPT = 8
_PARTS_KEPT = 32


class Chosen:
    """A request's filters, and the page's own settings beside them."""

    def __init__(self, request: HttpRequest, settings: Collection[str]) -> None:
        self.path = request.path
        self.filters = {name: values for name, values in request.GET.lists() if name in FILTERS}
        self.settings = {name: request.GET[name] for name in settings if name in request.GET}
        self._live = store.current()

    def kept(self, key: Hashable, compute: Callable[[], T]) -> T:
        """What follows from these filters, kept while the live catalog is and if used of late."""
        filters = tuple((name, *values) for name, values in sorted(self.filters.items()))
        if not (box := self._live.derive(_boxes)(filters)(key)):
            box.append(compute())
        found: T = box[0]
        return found

    @property
    def matrix(self) -> Matrix:
        return self.kept("matrix", lambda: selected_matrix(self.filters))

    @property
    def snapshot(self) -> str:
        return "".join(self.filters.get("snapshot", ()))

    @property
    def is_live(self) -> bool:
        return self.matrix.catalog is self._live

    def url(self, view: str, **changes: Any) -> str:
        return url(view, **self.filters | changes)

    def form(self) -> dict[str, Any]:
        """What `benchmarks/filters.html` needs."""
        query = self.filters | self.settings
        return {
            "inputs": [
                (name, kind.noun, reverse("catalog:suggestions", args=[kind.section]))
                for name in _IN_THE_FORM
                if (kind := KIND_OF_FILTER[name])
            ],
            "chips": [
                (name, value, with_query(self.path, **query | {name: _without(values, value)}))
                for name, values in self.filters.items()
                for value in dict.fromkeys(values)
            ],
            "cleared": with_query(self.path, **self.settings),
        }

    def exports(self) -> dict[str, Any]:
        """What `benchmarks/exports.html` needs."""
        options = [
            f"--{name.replace('_', '-')}" + ("" if name in SWITCHES else f"={shlex.quote(value)}")
            for name, values in self.filters.items()
            for value in values
        ]
        return {
            "command": " ".join(["benchgrid export_matrix", *options]),
            "downloads": [
                (name, with_query(reverse("api-export", args=[name]), **self.filters))
                for name in FORMATS
            ],
        }


View = Callable[[HttpRequest], HttpResponse]


def filtered(*settings: str) -> Callable[[Callable[[HttpRequest, Chosen], HttpResponse]], View]:
    """For a page that takes the filters. A filter that is refused can be removed on the page."""

    def decorate(view: Callable[[HttpRequest, Chosen], HttpResponse]) -> View:
        @wraps(view)
        def serve(request: HttpRequest) -> HttpResponse:
            given = dict(request.GET.lists())
            if (tidy := _tidy(given)) != given:
                return redirect(with_query(request.path, **tidy))
            chosen, known = Chosen(request, settings), [*FILTERS, *settings, *_PAGING]
            try:
                for name in given.keys() - known:
                    raise BenchgridError(f"Unknown parameter {name[:80]!r}.{suggest(name, known)}")
                return view(request, chosen)
            except BenchgridError as error:
                status = 404 if isinstance(error, NotFoundError) else 400
                context = {"chosen": chosen, "error": str(error)}
                return render(request, "refused", "Check the filters", status, **context)

        return serve

    return decorate


def _tidy(given: dict[str, list[str]]) -> dict[str, list[str]]:
    """Without the inputs that a form sent empty, and the switches that are off."""
    off = ("", "0", "false", "no")
    kept = {
        name: [v for v in values if v.strip().lower() not in (off if name in SWITCHES else ("",))]
        for name, values in given.items()
    }
    return {name: values for name, values in kept.items() if values}


def _without(values: list[str], value: str) -> list[str]:
    return [other for other in values if other != value]


def _boxes(_: Catalog) -> Callable[[Hashable], Callable[[Hashable], list[Any]]]:
    """A list to keep a value in, by selection and key. A selection may hold much of the matrix."""
    return lru_cache(_SELECTIONS_KEPT)(lambda filters: lru_cache(_PARTS_KEPT)(lambda key: []))
