from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from catalog.core.problems import InvalidError, Problem

MAX_PAGE_SIZE = 10_000


class Paging(PageNumberPagination):
    page_size_query_param = "page_size"
    page_size_query_description = f"Results per page: 100 by default, at most {MAX_PAGE_SIZE:,}."

    def get_page_size(self, request: Request) -> int | None:
        text = request.query_params.get("page_size")
        if not text:
            return self.page_size
        if not (text.isdecimal() and len(text) < 20 and int(text) > 0):
            raise InvalidError([Problem("Expected a whole number above 0.", path=("page_size",))])
        return min(int(text), MAX_PAGE_SIZE)
