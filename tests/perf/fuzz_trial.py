"""Damaged files for every reader: `pytest -s tests/perf/fuzz_trial.py [--database=…]`."""

import traceback

import pytest

from tests.support import mutations

FILES = 1000


@pytest.mark.parametrize("form", mutations.FORMS)
def test_many_damaged_files(db, form):
    mutations.prepare()
    accepted, faults = 0, {}
    for seed in range(FILES):
        try:
            accepted += mutations.is_accepted(form, seed)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"seed {seed}: {traceback.format_exc(-3)[-900:]}"
            faults.setdefault((type(error), place.filename, place.lineno), fault)
    print(f"\n{form}: {accepted} of {FILES} accepted", *faults.values(), sep="\n")
    assert not len(faults)
