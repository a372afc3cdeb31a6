import pytest

from tests.support.catalogs import small, stored
from tests.support.results import stored_runs


@pytest.fixture
def runs(db):
    """Three runs of `speech`, the last of them on `phone`, and then two of `vision`."""
    stored(small())
    return stored_runs()
