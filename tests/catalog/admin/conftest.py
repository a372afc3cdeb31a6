from functools import partial

import pytest

from tests.support.catalogs import small, stored
from tests.support.forms import Page


def _visit(client, path, **query):
    return Page.at(client, f"/admin/catalog/{path}", **query)


@pytest.fixture
def visit(client_with_role):
    """`visit("model/")` is that page of the small catalog, as an editor sees it."""
    stored(small())
    return partial(_visit, client_with_role("editors"))


@pytest.fixture
def visit_as_viewer(visit, client_with_role):
    return partial(_visit, client_with_role("viewers"))
