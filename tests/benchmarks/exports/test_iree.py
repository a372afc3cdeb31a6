import json

import pytest

from benchmarks.exports import export
from benchmarks.matrix import matrix_of
from catalog.core.entries import CompileConfig, Model, Suite
from catalog.core.problems import BenchgridError
from catalog.importing import read_files
from tests.support.catalogs import added, catalog_of, edited, generated, runs_of, small
from tests.support.iree import as_source, exported, objects, reference, starter, unordered

RUNS, MODULES = "iree_e2e_model_run_configs", "iree_module_generation_configs"
FORMATS = {"iree-execution": "execution-2024-01", "iree-compilation": "compilation-2024-01"}


@pytest.mark.parametrize("format_name", FORMATS)
def test_the_starter_gives_irees_own_export(shared, format_name):
    assert exported(starter(), format_name) == reference(shared, FORMATS[format_name])


@pytest.mark.parametrize("format_name", FORMATS)
def test_an_import_gives_irees_own_export(shared, format_name):
    catalog = read_files([as_source(reference(shared, "execution-2024-01"))])
    assert exported(catalog, format_name) == reference(shared, FORMATS[format_name])


def test_the_commands_give_irees_own_exports(shared, site):
    def written(format_name):
        result = site.run("export_matrix", "--toolchain", "iree", "--format", format_name)
        return unordered(json.loads(result.stdout))

    site.run("init")
    assert written("iree-compilation") == reference(shared, "compilation-2024-01")
    site.run("import_catalog", shared / "reference/iree/execution-2024-04.json", "--prune")
    assert written("iree-execution") == reference(shared, "execution-2024-04")


def test_a_changed_flag_reaches_just_the_modules_that_use_it():
    name = "IREE_COMPILE_CONFIG_LINUX_RV32_GENERIC_DEFAULTS"
    catalog = edited(starter(), CompileConfig, name, flags=["--new"])
    before, after = (objects(exported(each), MODULES) for each in (starter(), catalog))
    changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    assert len(changed) == 3
    for old, new in changed:
        assert new == old | {"compile_flags": [*old["compile_flags"], "--new"]}
    assert json.dumps(exported(catalog, "iree-compilation")).count('"--new"') == 3 + 1


def test_a_module_of_a_large_and_a_small_suite_has_both_presets():
    block = {
        "models": ["Vit_int8"],
        "import_configs": ["tflite"],
        "compile_configs": ["IREE_COMPILE_CONFIG_ANDROID_ARMV8_2_A_GENERIC_DT_UK"],
        "devices": ["pixel-6-pro[all-cores]"],
    }
    catalog = added(starter(), Suite, name="android-large", blocks=[block])
    listed = exported(catalog, "iree-compilation")["generation_configs"]["keyed_obj_map"]
    both = [item["name"] for item in listed.values() if len(item.get("presets", ())) == 2]
    assert [name.partition("(")[0] for name in both] == ["Vit_int8"]


@pytest.mark.parametrize("document", [small(), generated(12, 3, 60, 20, blocks=4, rules=8)])
def test_runs_of_any_toolchain_agree_with_json_lines(document):
    catalog = catalog_of(document)
    data, expected = exported(catalog, suite=["*"]), runs_of(catalog)
    runs = objects(data, RUNS)
    assert sorted(run["composite_id"] for run in runs) == sorted(expected)
    for run in runs:
        record = expected[run["composite_id"]]
        assert (run["name"], run["presets"]) == (record["name"], sorted(record["suites"]))
        assert run["run_flags"] == record["run"][1:]
        assert run["module_generation_config"] == record["module_id"]
    for machine in data.values():
        (shard,) = machine["shards"]
        assert len(shard["module_dir_paths"]) == len(objects({"": machine}, MODULES))
        assert len(shard["run_configs"]["root_obj"]) == len(objects({"": machine}, RUNS))


def test_names_stay_text():
    name = 'a "quoted" \\ 100%s 模型'
    catalog = edited(catalog_of(small()), Model, "vision", name=name, entry=name)
    run, _ = objects(exported(catalog, model=[name]), RUNS)
    assert run["name"].startswith(name)
    assert f"--entry={name}" in run["run_flags"]


def test_no_runs_give_empty_exports():
    nothing = {"suite": ["cuda"], "model": ["Vit_int8"]}
    assert exported(starter(), **nothing) == {}
    assert exported(starter(), "iree-compilation", **nothing) == {
        "generation_configs": {"keyed_obj_map": {}, "root_obj": []},
        "module_dir_paths": [],
    }


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_damaged_kept_field_fails_before_the_first_byte(format_name):
    catalog = edited(starter(), Model, "Vit_int8", options={"iree_fields": "{"})
    with pytest.raises(BenchgridError, match="iree_fields of model 'Vit_int8'"):
        export(matrix_of(catalog), format_name)


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize(
    ("models", "configs"),
    [(["模型", "测试"], ["a", "b"]), (["a", "b"], ["O+", "O*"]), (["a", "a_b"], ["b_c", "c"])],
)
def test_two_modules_never_share_a_folder(format_name, models, configs):
    document = generated(2, 2, 1, 1)
    for section, names in (("models", models), ("compile_configs", configs)):
        for item, name in zip(document[section], names, strict=True):
            item["name"] = name
    catalog = catalog_of(document)
    with pytest.raises(BenchgridError, match=r"IREE would keep both .* in the folder iree_module_"):
        export(matrix_of(catalog), format_name)
    assert exported(catalog, format_name, model=models[:1], compile_config=configs[:1])
