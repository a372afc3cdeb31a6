import pytest
from django.core.management.base import CommandError

from tests.support.catalogs import catalog_of, entry, runs_of, small, stored
from tests.support.ci import exported, jobs_of

pytestmark = pytest.mark.django_db


def with_stages(models):
    document = small()
    document["import_configs"] = [entry(name, format="tflite") for name in ("usual", "rare")]
    document["inputs"] = [entry("zeros"), entry("noise")]
    document["suites"][0]["blocks"][0] |= {
        "models": models,
        "import_configs": ["usual"],
        "inputs": ["zeros"],
    }
    return document


def test_a_run_on_demand_has_the_id_that_a_suite_would_give_it():
    stored(with_stages(["vision"]))
    assert exported("--model=speech") == []
    in_a_suite = runs_of(catalog_of(with_stages(["speech"])))
    assert exported("--any-suite", "--model=speech") == [
        run | {"suites": ["on-demand"]} for run in in_a_suite.values()
    ]


def test_filters_choose_the_import_config_and_the_input():
    stored(with_stages(["vision"]))
    runs = exported("--any-suite", "--device=phone", "--import-config=rare", "--input=noise")
    assert [run["name"] for run in runs] == ["speech(rare) shaders single with noise @ phone"]


def test_rules_apply_and_no_suite_is_needed():
    rule = {"name": "no", "reason": "Hangs.", "skip": True, "match": {"models": ["speech"]}}
    stored(small() | {"suites": [], "rules": [rule]})
    assert [run["model"] for run in exported("--any-suite")] == ["vision"] * 2


@pytest.mark.parametrize(("compiler", "names"), [([], ["vision parallel @ server"]), (["cc"], [])])
def test_a_backend_without_compile_configs_runs_unless_it_needs_compiling(compiler, names):
    document = small() | {"suites": [], "compile_configs": []}
    document["toolchains"][0]["compile"] = compiler
    stored(document)
    assert [run["name"] for run in exported("--any-suite", "--model=vision")] == names


@pytest.mark.parametrize("shape", ["run", "device"])
def test_its_jobs_find_their_runs(shape):
    stored(with_stages(["vision"]))
    filters = ("--any-suite", "--model=speech")
    jobs = jobs_of("github", f"--group-by={shape}", *filters)
    assert [run for job in jobs for run in exported(*job["args"])] == exported(*filters)


def test_it_does_not_go_with_a_suite():
    stored(small())
    with pytest.raises(CommandError, match="not both"):
        exported("--any-suite", "--suite=all")
