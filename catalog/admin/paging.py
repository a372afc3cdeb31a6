"""A long list, a page at a time."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from catalog.admin.pages import with_query


class Paged(Page):
    """The page that the request's `parameter` asks for. The filter `pager` draws its links.

    `noun` is what the items are, in the plural, and `more` is added to the links' queries.
    """

    def __init__(
        self,
        request: HttpRequest,
        items: Any,
        size: int,
        noun: str,
        parameter: str = "p",
        more: dict[str, str] | None = None,
    ) -> None:
        page = Paginator(items, size).get_page(request.GET.get(parameter))
        super().__init__(page.object_list, page.number, page.paginator)
        self.noun, self._parameter = noun, parameter
        self._path, self._query = request.path, dict(request.GET.lists()) | (more or {})

    def links(self) -> list[tuple[str, str, str]]:
        """The label, sign and address of each step. One that leads nowhere has no address."""
        return [
            ("First", "«", self._address(1)),
            ("Previous", "‹", self._address(self.number - 1)),
            ("Next", "›", self._address(self.number + 1)),
            ("Last", "»", self._address(self.paginator.num_pages)),
        ]

    def _address(self, number: int) -> str:
        if number == self.number or number not in self.paginator.page_range:
            return ""
        return with_query(self._path, **self._query | {self._parameter: number})
