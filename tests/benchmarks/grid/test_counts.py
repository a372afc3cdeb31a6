"""The sums that pages show, against the runs themselves, on random catalogs."""

from collections import Counter

import pytest

from benchmarks.exports.lines import records
from benchmarks.grid.blocks import block_yields
from benchmarks.grid.census import usage, whole_census
from benchmarks.grid.sections import COLUMNS_A_PAGE, column_id, dense_sections, whole_section
from benchmarks.grid.sheets import Sheet
from benchmarks.matrix import Selection, matrix_of
from benchmarks.questions.explaining import explain
from catalog.core.documents import to_document
from catalog.core.entries import AxisValue, CompileConfig, Device, Model, Rule, Suite
from tests.support.catalogs import added, catalog_of, edited, generated, runs_of, small
from tests.support.random_catalogs import random_document

SEEDS = range(40)
FIELD = {Device: "device", CompileConfig: "compile_config"}


def sheet_of(matrix, section):
    return Sheet(matrix, section.toolchain, section.models, section.columns)


@pytest.mark.parametrize("seed", SEEDS)
def test_sections_hold_every_run_in_its_own_cell(seed):
    catalog = catalog_of(random_document(seed))
    matrix, runs = matrix_of(catalog), runs_of(catalog).values()
    for kind, field in FIELD.items():
        sections, shown = dense_sections(matrix, kind), Counter()
        for section in sections:
            names = {column_id(column): column and column.name for column in section.columns}
            for (module, _), columns in sheet_of(matrix, section).runs:
                toolchain = section.toolchain.name or None
                shown.update((toolchain, module.source.model.name, names[c]) for c in columns)
        assert shown == Counter((run["toolchain"], run["model"], run[field]) for run in runs)
        assert sum(section.runs for section in sections) == len(runs)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_empty_cell_gives_a_reason_that_explain_gives(seed):
    catalog = catalog_of(random_document(seed))
    for device in catalog.active(Device):
        matrix = matrix_of(catalog).select(Selection.of(device))
        for section in whole_section(matrix, CompileConfig):
            for (model, config), cell in sheet_of(matrix, section).cells.items():
                if not config or cell.gap == "filtered":
                    continue
                entries = catalog.get(Model, model), catalog.get(CompileConfig, config)
                told = explain(catalog, *entries, device, advise=False)
                codes = {reason["code"] for reason in told["reasons"]}
                assert bool(cell.gap) != told["in_matrix"]
                assert cell.gap != "skipped" or "skipped" in codes
                if cell.gap in ("incompatible", "not_in_suite") and "retired" not in codes:
                    assert (cell.gap == "incompatible") == (told["state"] == "incompatible")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_block_accounts_for_its_whole_product(seed):
    catalog = catalog_of(random_document(seed))
    for suite in catalog.active(Suite):
        blocks = to_document(suite, catalog).get("blocks", [])
        for block, found in zip(blocks, block_yields(catalog, suite), strict=True):
            alone = edited(catalog, Suite, suite.id, blocks=[block])
            assert found.runs == matrix_of(alone).select(Selection.of(suite)).count()
            dropped = found.incompatible.total() + sum(count for _, count in found.skipped)
            assert found.runs + dropped == found.combinations


@pytest.mark.parametrize("seed", SEEDS[:15])
def test_suites_and_entries_count_their_runs(seed):
    catalog = catalog_of(random_document(seed))
    runs = list(runs_of(catalog).values())
    assert whole_census(catalog).suites == Counter(name for run in runs for name in run["suites"])
    for device in catalog.active(Device):
        assert usage(catalog, device).runs == sum(run["device"] == device.name for run in runs)
    for value in catalog.active(AxisValue):
        having = [run for run in runs if value.name in run.get("axes", {}).values()]
        census = usage(catalog, value)
        assert census.runs == len(having)
        assert all(run in having for run in records(census.examples))


def test_a_rule_counts_the_runs_that_it_skips_or_changes():
    catalog = catalog_of(small())
    catalog = added(catalog, Rule, name="no", reason="r", skip=True, match={"models": ["vision"]})
    catalog = added(catalog, Rule, name="big", reason="r", runner="x", match={"devices": ["phone"]})
    counts = {rule.name: usage(catalog, rule).runs for rule in catalog.all(Rule)}
    assert counts == {"no": 2, "big": 1}


def test_columns_with_far_more_runs_come_first_once_they_fill_a_page():
    document = generated(models=8, compile_configs=1, execution_configs=1, devices=15)
    (block,) = document["suites"][0]["blocks"]
    blocks = [block | {"models": ["model-00000"]}, block | {"devices": ["device-00014"]}]
    matrix = matrix_of(catalog_of(document | {"suites": [{"name": "all", "blocks": blocks}]}))
    (section,) = dense_sections(matrix, Device)
    assert len(section.columns) > COLUMNS_A_PAGE
    assert [int(device.name[-2:]) for device in section.columns] == [14, *range(14)]
