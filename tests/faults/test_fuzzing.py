"""A few damaged files of each kind. tests/perf/fuzz_trial.py tries thousands."""

import pytest

from tests.support import mutations


@pytest.mark.parametrize("form", mutations.FORMS)
def test_a_damaged_file_is_refused_clearly_or_stored_and_usable(db, form):
    mutations.prepare()
    assert {mutations.is_accepted(form, seed) for seed in range(30)} == {True, False}
