import random
import re
from collections import Counter, defaultdict
from math import prod
from statistics import median_high

import pytest
import yaml

from benchmarks.exports.lines import records
from benchmarks.matrix import Selection, matrix_of
from benchmarks.matrix.shards.splitting import Shard
from catalog.core.entries import Device
from catalog.core.problems import BenchgridError
from tests.support.catalogs import catalog_of, generated
from tests.support.site import ROOT

FIELDS = {
    "models": "model",
    "compile_configs": "compile_config",
    "execution_configs": "execution_config",
    "devices": "device",
}


def shards_of(matrix, count, **how):
    return [list(records(Shard(i, count, **how).of(matrix))) for i in range(1, count + 1)]


def ids_in(shards):
    return [{run["id"] for run in shard} for shard in shards]


def with_durations(document, rng, spread=1.0):
    table = {
        section: {
            item["name"]: round(rng.lognormvariate(0, spread), 3) + 0.01
            for item in document[section]
            if rng.random() < 0.8
        }
        for section in FIELDS
    }
    return document | {"durations": [{"name": "measured", **table}]}


def seconds(run, document):
    table = document.get("durations", [{}])[0]
    return prod(
        known.get(run[field], median_high(known.values()))
        for section, field in FIELDS.items()
        if (known := table.get(section))
    )


def weighted_document(seed):
    rng = random.Random(seed)
    sizes = rng.choice([(60, 4, 1, 1), (12, 5, 2, 4), (2, 1, 10, 20), (1, 90, 1, 3), (30, 1, 3, 3)])
    document = generated(*sizes, rules=12 if min(sizes) > 1 else 0, seed=seed)
    return with_durations(document, rng, rng.choice([0.3, 1])) if seed % 4 else document


@pytest.mark.parametrize("seed", range(60))
def test_shards_are_disjoint_cover_the_matrix_and_are_within_a_tenth_of_the_best(seed):
    document, count = weighted_document(seed), 2 + seed % 11
    matrix = matrix_of(catalog_of(document))
    shards, runs = shards_of(matrix, count), list(records(matrix))
    assert Counter(run["id"] for shard in shards for run in shard) == Counter(r["id"] for r in runs)
    weights = [seconds(run, document) for run in runs]
    no_split_beats = max(sum(weights) / count, *weights)
    heaviest = max(sum(seconds(run, document) for run in shard) for shard in shards)
    assert heaviest <= 1.101 * no_split_beats


@pytest.mark.parametrize("seed", range(10))
def test_modules_stay_whole_where_there_are_enough(seed):
    document = with_durations(generated(25, 4, 2, 3), random.Random(seed), 0.5)
    homes = defaultdict(set)
    for number, shard in enumerate(shards_of(matrix_of(catalog_of(document)), 5)):
        for run in shard:
            homes[run["module_id"]].add(number)
    assert Counter(map(len, homes.values())) == {1: 100}


def test_a_module_is_not_split_where_that_would_not_help():
    shards = shards_of(matrix_of(catalog_of(generated(5, 1, 1, 2))), 3)
    assert sorted(map(len, shards)) == [2, 4, 4]


@pytest.mark.parametrize("seed", range(12))
def test_renaming_moves_no_run(seed):
    document = weighted_document(seed)
    before = ids_in(shards_of(matrix_of(catalog_of(document)), 7))
    for section in FIELDS:
        for number, item in enumerate(document[section]):
            item |= {"aliases": [item["name"]], "name": f"renamed-{999 - number}"}
        document[section].reverse()
    assert ids_in(shards_of(matrix_of(catalog_of(document)), 7)) == before


def test_shards_beyond_the_runs_are_empty():
    shards = shards_of(matrix_of(catalog_of(generated(1, 1, 1, 3))), 5)
    assert list(map(len, shards)) == [1, 1, 1, 0, 0]


def test_shards_of_modules_never_share_one():
    shards = shards_of(matrix_of(catalog_of(generated(3, 1, 2, 5))), 2, of_modules=True)
    assert sorted(map(len, shards)) == [10, 20]


def test_a_shard_can_be_counted_paged_and_narrowed():
    catalog = catalog_of(generated(3, 1, 4, 5))
    shard = Shard(2, 7).of(matrix_of(catalog))
    runs = list(records(shard))
    assert (shard.count(), list(records(shard.page(2, 6)))) == (len(runs), runs[2:6])
    device = catalog.find(Device, runs[0]["device"])
    narrowed = records(shard.select(Selection.of(device)))
    assert list(narrowed) == [run for run in runs if run["device"] == device.name]


@pytest.mark.parametrize("sizes", [(1000, 1000, 1, 1), (100, 100, 5, 20), (10, 1, 200, 500)])
def test_one_shard_of_a_million_runs_reads_only_its_own_models(sizes):
    shard = Shard(37, 100).of(matrix_of(catalog_of(generated(*sizes))))
    assert shard.count() == 10_000
    assert len(shard.sources) <= 11


@pytest.mark.parametrize("text", ["0/3", "4/3", "1/0", "2", "a/b", "-1/2", "1/2/3", "1/10001", ""])
def test_a_malformed_shard_is_refused(text):
    with pytest.raises(BenchgridError, match="A shard is I/N"):
        Shard.read(text)


def test_the_documented_durations_send_a_slow_model_to_a_shard_of_its_own():
    page = (ROOT / "docs/ci.md").read_text()
    document = generated(3, 1, 1, 2) | yaml.safe_load(re.search("durations:\n[^`]*", page)[0])
    for item, name in zip(document["models"], ("mobilenet", "resnet50"), strict=False):
        item["name"] = name
    document["devices"][0]["name"], document["devices"][1]["name"] = "pixel-8", "server"
    shards = shards_of(matrix_of(catalog_of(document)), 2)
    assert sorted(map(len, shards)) == [2, 4]
    assert {run["model"] for run in min(shards, key=len)} < {"resnet50", "model-00002"}
