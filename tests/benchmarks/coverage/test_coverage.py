import json
import random
from io import StringIO

import pytest
from django.core.management import call_command

from benchmarks.coverage import compare_tables, coverage
from benchmarks.coverage.text import percent
from benchmarks.questions.explaining import explain_named
from catalog.core.problems import BenchgridError
from tests.support.catalogs import catalog_of, entry, runs_of, small, stored

ROWS = [
    {"op": "Add", "buffer": True, "dynamic_shape": True},
    {"op": "Conv", "data_types": ["float32", "FP16"]},
    {"op": "Relu", "aliases": ["Relu6"]},
]
EDGE_ROWS = [{"op": f"aten.{op}.default"} for op in ("view_copy", "clone", "linear", "relu")]


def lab(models, rows=ROWS, *, newer=(), options=None, dialect="", **backend):
    """`models` maps a name to its ops. The table is that of the backend of `fast`."""
    document = small()
    document["backends"][0] |= {"op_version": "1", **backend}
    document["compile_configs"][0]["options"] = options or {}
    document["op_capabilities"] = [
        row | {"backend": "kiln/cpu", "version": version}
        for version, table in (("1", rows), ("2", newer))
        for row in table
    ]
    document["models"] = [
        entry(name, format="onnx", ops=ops, op_dialect=dialect) for name, ops in models.items()
    ]
    return document


def cell(ops, *arguments, **options):
    catalog = catalog_of(lab({"net": ops}, *arguments, **options))
    [result] = coverage(catalog, {"compile_config": ["fast"]})["results"]
    return result


def causes(result):
    return [(gap["op"], gap["count"], gap["cause"], gap["detail"]) for gap in result["unsupported"]]


def test_the_share_counts_nodes_and_each_gap_has_its_cause():
    result = cell(
        [
            {"op": "Add", "count": 4, "dynamic": True, "data_type": "i64"},
            {"op": "Conv", "count": 5, "data_type": "f16"},
            {"op": "Conv", "count": 2, "data_type": "int8"},
            {"op": "relu6"},
            {"op": "Relu", "dynamic": True},
            {"op": "Erf", "count": 2, "data_type": "f32"},
            {"op": "Erf", "data_type": "f16"},
        ]
    )
    assert [result[key] for key in ("state", "supported", "nodes")] == ["partial", 10, 16]
    assert causes(result) == [
        ("Erf", 3, "not_in_table", ""),
        ("Conv", 2, "data_type", "i8"),
        ("Relu", 1, "dynamic_shape", ""),
    ]


@pytest.mark.parametrize(
    ("options", "gaps"),
    [
        ({"storage": "Buffer"}, [("Relu", 1, "storage", "buffer")]),
        ({"dynamic_shapes": True}, [("Relu", 1, "dynamic_shape", "")]),
        ({"storage": "texture", "dynamic_shapes": False}, []),
    ],
)
def test_a_compile_config_can_demand_a_storage_or_dynamic_shapes(options, gaps):
    assert causes(cell(["Add", "Relu"], options=options)) == gaps


@pytest.mark.parametrize(
    ("ops", "rows", "options", "code", "fix"),
    [
        ([], ROWS, {}, "no_op_list", "inspect_model"),
        (["Add"], [], {"op_version": ""}, "no_op_table", "import_ops"),
        (["Add"], ROWS, {"op_version": ""}, "no_op_table", "op_version"),
        (["Add"], ROWS, {"dialect": "tflite", "op_dialect": "onnx"}, "dialect", "to onnx"),
        (["CONV_2D", "ADD"], ROWS, {}, "dialect", "to onnx"),
        (["Conv"], EDGE_ROWS, {"op_dialect": "edge"}, "dialect", "to edge"),
        (["aten.conv2d.default", "aten.relu.default"], EDGE_ROWS, {}, "dialect", "run_decomp"),
        (["aten.linear.default"], EDGE_ROWS, {"dialect": "aten"}, "dialect", "run_decomp"),
    ],
)
def test_unknown_is_no_number_and_excludes_nothing(ops, rows, options, code, fix):
    result = cell(ops, rows, **options)
    assert (result["state"], result["share"], result["reason"]["code"]) == ("unknown", None, code)
    assert fix in result["reason"]["fix"]
    explained = explain_named(
        catalog_of(lab({"net": ops}, rows, **options)), "net", "fast", "server"
    )
    assert explained["in_matrix"] and explained["unknown"]


@pytest.mark.parametrize("dialect", ["core-aten", ""])
def test_a_decomposed_graph_is_looked_up_by_its_edge_names(dialect):
    ops = [f"aten.{op}.default" for op in ("view", "clone", "_assert_tensor_metadata", "permute")]
    result = cell(ops, EDGE_ROWS, dialect=dialect, op_dialect="edge")
    assert (result["nodes"], result["supported"]) == (3, 2)
    assert causes(result) == [("aten.permute_copy.default", 1, "not_in_table", "")]


def test_a_table_may_list_a_view_by_either_name():
    assert cell(["aten.view.default"], [{"op": "aten.view.default"}])["share"] == 1
    assert (
        cell(["aten.index_copy.default"], [{"op": "aten.index.default"}], dialect="edge")["share"]
        == 0
    )


def test_a_format_that_the_backend_does_not_read_shows_only_when_asked_for():
    catalog = catalog_of(lab({"net": ["Add"]}))
    assert [item["compile_config"] for item in coverage(catalog, {})["results"]] == ["fast"]
    [asked] = coverage(catalog, {"model": ["net"], "backend": ["gpu"]})["results"]
    assert (asked["state"], asked["share"]) == ("incompatible", None)


def test_missing_ops_are_ranked_by_the_models_that_they_complete():
    models = {"a": ["Erf"], "b": {"Pad": 50, "Sin": 1}, "c": ["Pad", "Cos"], "d": ["Add"]}
    ranked = coverage(catalog_of(lab(models)), {})["missing_ops"]
    assert [(item["op"], item["completed_models"], item["models"]) for item in ranked] == [
        ("Erf", ["a"], 1),
        ("Pad", [], 2),
        ("Cos", [], 1),
        ("Sin", [], 1),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_without_a_fallback_exactly_the_partly_covered_models_are_left_out(seed):
    rng = random.Random(seed)

    def use():
        op = rng.choice(["Add"] * 4 + ["Conv", "Relu", "Erf", "CONV_2D"])
        return {"op": op, "dynamic": rng.random() < 0.2, "data_type": rng.choice(["", "f32", "i8"])}

    models = {f"m{n}": [use() for _ in range(rng.randint(0, 3))] for n in range(15)}
    options = rng.choice([{}, {"storage": "buffer"}, {"dynamic_shapes": True}])
    document = lab(models, options=options)
    document["compile_configs"].append(entry("plain", backend="kiln/cpu"))
    catalog = catalog_of(document)
    results = coverage(catalog, {})["results"]
    kept = {(r["model"], r["compile_config"]) for r in results if r["state"] != "partial"}
    assert kept == {(run["model"], run["compile_config"]) for run in runs_of(catalog).values()}
    assert len(kept) < len(results)
    with_fallback = runs_of(catalog_of(lab(models, options=options, fallback=True)))
    assert {run["model"] for run in with_fallback.values()} == set(models)


TWO_VERSIONS = lab(
    {"gains": ["Erf", "Add"], "loses": ["Relu"], "trades": ["Erf", "Relu"], "blank": []},
    newer=[
        {"op": "Add", "buffer": True},
        {"op": "Conv", "data_types": ["f16", "f32"]},
        {"op": "Erf"},
    ],
)


def test_two_versions_differ_in_ops_and_in_the_models_that_gain_or_lose():
    found = compare_tables(catalog_of(TWO_VERSIONS), "kiln/cpu", "1", "2")
    assert (found["added"], found["removed"], found["unknown"]) == (["Erf"], ["Relu"], ["blank"])
    assert found["changed"] == [
        {"op": "Add", "fields": {"dynamic_shape": {"from": True, "to": False}}}
    ]
    assert found["gain"][0] == {"model": "gains", "from": 0.5, "to": 1, "ops": ["Erf"]}
    names = [[item["model"] for item in found[key]] for key in ("gain", "lose")]
    assert names == [["gains", "trades"], ["loses", "trades"]]


def test_an_unknown_version_is_an_error_that_lists_the_known_ones():
    catalog = catalog_of(TWO_VERSIONS)
    with pytest.raises(BenchgridError, match="Valid: 1, 2"):
        compare_tables(catalog, "kiln/cpu", "3")
    with pytest.raises(BenchgridError, match="Valid: 1, 2"):
        coverage(catalog, {"backend": ["cpu"]}, "3")


def test_only_all_is_100_percent_and_only_none_is_0():
    shares = (0, 0.00001, 0.29, 0.99999, 1)
    assert [percent(share) for share in shares] == ["0%", "<0.1%", "29.0%", "99.9%", "100%"]


def test_the_commands_print_for_people_and_for_programs(db):
    def run(*arguments):
        call_command(*arguments, stdout=(out := StringIO()))
        return " ".join(out.getvalue().split())

    stored(TWO_VERSIONS)
    printed = run("coverage")
    assert "gains 50.0% 1 of 2 1 × Erf: not in the table" in printed
    assert "unknown for blank" in printed and "Nodes Erf 2 2 2" in printed
    newer = json.loads(run("coverage", "--model", "gains", "--op-version", "2", "--json"))
    assert [item["share"] for item in newer["results"]] == [1]
    printed = run("compare_ops", "cpu", "1", "2")
    assert "+ Erf - Relu ~ Add: dynamic_shape yes -> no" in printed
    assert "loses 100% -> 0% Relu" in printed


def test_a_suite_selects_its_pairs_even_where_a_missing_op_takes_their_runs():
    document = lab({"whole": ["Add"], "lacking": ["Gelu"], "other": ["Add"]})
    block = {"models": ["whole", "lacking"], "compile_configs": ["fast"], "devices": ["*"]}
    document["suites"].append({"name": "some", "blocks": [block]})
    results = coverage(catalog_of(document), {"suite": ["some"]})["results"]
    assert [(r["model"], r["state"]) for r in results] == [
        ("lacking", "partial"),
        ("whole", "full"),
    ]


def test_so_does_a_device_even_where_a_rule_skips_them():
    document = lab({"lacking": ["Gelu"], "skipped": ["Add"]})
    match = {"models": ["skipped"]}
    document["rules"] = [{"name": "broken", "match": match, "skip": True, "reason": "Crashes."}]
    catalog = catalog_of(document)
    results = coverage(catalog, {"device": ["server"]})["results"]
    assert [item["model"] for item in results] == ["lacking", "skipped"]
    assert coverage(catalog, {"device": ["phone"]})["results"] == []
