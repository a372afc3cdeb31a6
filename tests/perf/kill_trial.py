"""Fifty kills inside each kind of write: `pytest -s tests/perf/kill_trial.py [--database=…]`."""

import pytest

from tests.support.kills import DOORS, Victim


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize("write", Victim.WRITES)
def test_fifty_kills(site, door, write):
    victim = Victim(site, door, models=500)
    left = victim.kill_during(write, times=50)
    victim.close()
    print(f"\n{write} {door.__name__}: kills left this much of the change: {dict(left)}")
