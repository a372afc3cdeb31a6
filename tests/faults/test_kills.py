"""A few kills each. tests/perf/kill_trial.py makes fifty."""

import pytest

from tests.support.kills import DOORS, Victim


@pytest.fixture(scope="module", params=DOORS)
def victim(new_site, request):
    victim = Victim(new_site(), request.param, models=100)
    yield victim
    victim.close()


@pytest.mark.parametrize("write", Victim.WRITES)
def test_a_killed_write_leaves_all_of_its_change_or_none(victim, write):
    assert victim.kill_during(write, times=2)["none"] == 2
