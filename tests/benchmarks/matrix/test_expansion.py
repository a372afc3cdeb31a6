import itertools
import json
import random

import pytest

from benchmarks.exports.lines import records
from benchmarks.matrix import Selection, expansion, matrix_of
from benchmarks.matrix.validity import check_matrix
from catalog.core.entries import Backend, Device, ImportConfig, Model, Rule, Suite
from catalog.core.keys import TRANSPARENT_KEY, composite_id
from catalog.core.problems import InvalidError, NotFoundError
from catalog.files.source import Source
from catalog.importing import read_files
from tests.support.catalogs import added, catalog_of, edited, entry, generated, key, runs_of, small
from tests.support.random_catalogs import plain_expansion, random_document


def selected(catalog, **filters):
    return list(records(matrix_of(catalog).select(Selection.named(catalog, filters))))


def test_the_lab_catalog_gives_the_expected_runs(shared):
    runs = runs_of(read_files([Source.at(shared / "examples/lab.yaml")]))
    lines = (shared / "examples/lab.expected.jsonl").read_text().splitlines()
    expected = {run["id"]: run for run in map(json.loads, lines)}
    assert runs.keys() == expected.keys()
    assert {key: {name: runs[key][name] for name in expected[key]} for key in runs} == expected
    assert len({run["name"] for run in runs.values()}) == len(runs)


@pytest.mark.parametrize("seed", range(60))
def test_expansion_equals_the_plain_one(seed, monkeypatch):
    monkeypatch.setattr(expansion, "GROUP_SIZE", [3, 1024][seed % 2])
    document = random_document(seed)
    matrix = matrix_of(catalog_of(document))
    runs, expected = list(records(matrix)), plain_expansion(document)
    assert sorted(run["id"] for run in runs) == sorted(expected)
    assert [{name: run[name] for name in expected[run["id"]]} for run in runs] == [
        expected[run["id"]] for run in runs
    ]
    assert matrix.count() == len(runs)
    start = random.Random(seed).randrange(len(runs) + 2)
    assert list(records(matrix.page(start, start + 7))) == runs[start : start + 7]


@pytest.mark.parametrize("seed", range(20))
def test_a_filter_keeps_just_the_runs_that_meet_it_unchanged(seed):
    catalog = catalog_of(random_document(seed))
    runs = selected(catalog)
    for name, value in {"model": "m1", "device": "d0", "backend": "t/b1", "input": "in0"}.items():
        assert selected(catalog, **{name: [value.upper()]}) == [r for r in runs if r[name] == value]
    assert selected(catalog, suite=["s1"]) == [run for run in runs if "s1" in run["suites"]]
    for runner in {run["runner"] for run in runs} - {None}:
        assert selected(catalog, runner=[runner]) == [r for r in runs if r["runner"] == runner]


def test_a_run_s_name_reads_like_a_sentence():
    assert [run["name"] for run in selected(catalog_of(small()), model=["ASR"])] == [
        "speech fast parallel @ server",
        "speech fast single @ server",
        "speech shaders single @ phone",
    ]


def test_a_runner_filter_finds_one_label_of_a_list():
    (run,) = selected(catalog_of(small()), runner=["USB"])
    assert run["runner"] == ["android", "usb"]


@pytest.mark.parametrize(
    ("filters", "hint"),
    [
        ({"model": ["vison"]}, "'vision'"),
        ({"runner": ["linx"]}, "'linux'"),
        ({"model": ["tag:larg"]}, "'tag:large'"),
    ],
)
def test_an_unknown_name_suggests_the_near_ones(filters, hint):
    with pytest.raises(NotFoundError, match=f"Did you mean {hint}"):
        selected(catalog_of(small()), **filters)


def test_runs_of_a_retired_import_config_do_not_come_back_under_other_ids():
    catalog = added(catalog_of(small()), ImportConfig, name="convert", format="tflite")
    block = small()["suites"][0]["blocks"][0] | {"import_configs": ["convert"]}
    catalog = edited(catalog, Suite, "all", blocks=[block])
    assert len(selected(catalog, model=["speech"])) == 3
    assert selected(edited(catalog, ImportConfig, "convert", retired=True), model=["speech"]) == []


def test_reserved_entries_and_retired_backends_give_no_runs():
    catalog = added(catalog_of(small()), Model, name="later", reserved=True)
    assert len(runs_of(catalog)) == 5
    assert selected(edited(catalog, Backend, "kiln/gpu", retired=True), device=["phone"]) == []


def test_without_a_compile_config_the_execution_config_settles_the_backend():
    block = {"models": ["vision"], "execution_configs": ["parallel"], "devices": ["*"]}
    (run,) = runs_of(edited(catalog_of(small()), Suite, "all", blocks=[block])).values()
    assert (run["compile_config"], run["backend"], run["device"]) == (None, "kiln/cpu", "server")
    assert run["run"][-1] == "--threads=8"


def test_a_rule_can_match_an_architecture():
    match = {"architectures": ["arm"]}
    catalog = added(
        catalog_of(small()), Rule, name="no arm", match=match, skip=True, reason="Slow."
    )
    assert {run["device"] for run in runs_of(catalog).values()} == {"server"}
    assert len(runs_of(edited(catalog, Device, "phone", architecture="x86"))) == 5


def test_too_large_a_matrix_is_refused_without_expanding_it():
    check_matrix(catalog_of(generated(100, 100, 100, 100)))
    with pytest.raises(InvalidError, match="101,000,000 runs; the limit is 100,000,000"):
        check_matrix(catalog_of(generated(101, 100, 100, 100)))


def with_axes(count):
    document = generated(1, 1, 1, 1)
    document["axes"] = [
        {"name": f"x{n}", "position": 4 + n, "default": "off", "values": [entry(f"on{n}")]}
        for n in range(count)
    ]
    document["suites"][0]["blocks"][0]["axes"] = {f"x{n}": ["*"] for n in range(count)}
    return catalog_of(document)


def test_many_axes_give_every_choice_with_the_last_axis_changing_fastest():
    runs = selected(with_axes(5))
    choices = list(itertools.product(*([None, f"on{n}"] for n in range(5))))
    assert [[*run.get("axes", {}).values()] for run in runs] == [
        [value for value in choice if value] for choice in choices
    ]
    for run, choice in zip(runs, choices, strict=True):
        keys = [key("execution-00000"), key("device-00000"), TRANSPARENT_KEY]
        keys += [key(value) if value else TRANSPARENT_KEY for value in choice]
        assert run["id"] == composite_id([run["module_id"], *keys])


def test_axes_that_multiply_past_a_million_runs_of_a_module_are_refused():
    check_matrix(with_axes(19))
    with pytest.raises(InvalidError, match="4,194,304 runs of one module; the limit is 1,000,000"):
        check_matrix(with_axes(22))
