"""Fifty kills inside each kind of write: `pytest -s tests/perf/kill_trial.py [--database=…]`."""

import pytest

from tests.support.kills import Victim


@pytest.mark.parametrize("write", Victim.WRITES)
def test_fifty_kills(site, write):
    victim = Victim(site, models=500)
    left = victim.kill_during(write, times=50)
    victim.close()
    print(f"\n{write}: {left['none']} kills left none of the change, and {left['all']} all of it")
