import random

import pytest

from benchmarks.matrix import expansion, matrix_of
from benchmarks.matrix.changes.runs import changes
from tests.support.catalogs import catalog_of, runs_of
from tests.support.random_catalogs import random_document


@pytest.mark.parametrize("seed", range(40))
def test_changes_are_those_that_comparing_every_run_finds(seed, monkeypatch):
    monkeypatch.setattr(expansion, "GROUP_SIZE", [3, 1024][seed % 2])
    document, other = random_document(seed), random_document(seed + 1000)
    sections = ["models", "compile_configs", "execution_configs", "devices", "suites", "rules"]
    swapped = random.Random(seed).sample(sections, 1 + seed % 3)
    old, new = catalog_of(document), catalog_of(document | {name: other[name] for name in swapped})
    was, now = runs_of(old), runs_of(new)
    found = {"added": [], "removed": [], "changed": []}
    for verdict, batch in changes(matrix_of(old), matrix_of(new)):
        found[verdict] += batch.ids()
    assert {verdict: sorted(ids) for verdict, ids in found.items()} == {
        "added": sorted(now.keys() - was.keys()),
        "removed": sorted(was.keys() - now.keys()),
        "changed": sorted(
            i for i in was if i in now and was[i]["fingerprint"] != now[i]["fingerprint"]
        ),
    }
