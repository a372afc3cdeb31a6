"""The matrix's filters in a page's address: the same as the API's, so never a file."""

import shlex
from collections.abc import Callable, Collection, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from benchmarks.admin.links import url
from benchmarks.exports import FORMATS
from benchmarks.exports.options import flag_of
from benchmarks.filters import FILTERS, SWITCHES, selected_matrix
from benchmarks.matrix import Matrix
from benchmarks.matrix.selection import KIND_OF_FILTER
from catalog import store
from catalog.admin.pages import render, with_query
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError, NotFoundError, suggest

T = TypeVar("T")

_IN_THE_FORM = ("suite", "toolchain", "backend", "model", "compile_config", "device")
_PAGING = ("p", "c", "t")
"""The page of rows, of columns and of tables."""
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
        boxes_of = self._live.derive(_boxes_by_filters)
        box: list[T] = boxes_of(filters)(key)
        if not box:
            box.append(compute())
        return box[0]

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
        kinds = {name: KIND_OF_FILTER[name] for name in _IN_THE_FORM}
        return {
            "inputs": [
                (name, kind.noun, reverse("catalog:suggestions", args=[kind.section]))
                for name, kind in kinds.items()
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
            flag_of(name) + ("" if name in SWITCHES else f"={shlex.quote(value)}")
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
                if unknown := given.keys() - known:
                    name = min(unknown)
                    raise BenchgridError(f"Unknown parameter {name[:80]!r}.{suggest(name, known)}")
                return view(request, chosen)
            except BenchgridError as error:
                status = 404 if isinstance(error, NotFoundError) else 400
                context = {"chosen": chosen, "error": str(error)}
                return render(
                    request, "benchmarks/refused.html", "Check the filters", status, **context
                )

        return serve

    return decorate


def _tidy(given: dict[str, list[str]]) -> dict[str, list[str]]:
    """Without the inputs that a form sent empty, and the switches that are off."""
    tidy = {}
    for name, values in given.items():
        unset = ("", "0", "false", "no") if name in SWITCHES else ("",)
        if kept := [value for value in values if value.strip().lower() not in unset]:
            tidy[name] = kept
    return tidy


def _without(values: list[str], value: str) -> list[str]:
    return [other for other in values if other != value]


def _boxes_by_filters(catalog: Catalog) -> Callable[[Hashable], Callable[[Hashable], list[Any]]]:
    """A box is a list that holds one value once it has been computed.

    Few selections are kept, since each may hold much of the matrix.
    """

    @lru_cache(_SELECTIONS_KEPT)
    def boxes_of(filters: Hashable) -> Callable[[Hashable], list[Any]]:
        return lru_cache(_PARTS_KEPT)(lambda key: [])

    return boxes_of
