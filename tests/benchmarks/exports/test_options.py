import csv
import json
from collections import Counter
from io import StringIO

import pytest
from django.core.management.base import CommandError

from catalog.core.entries import Toolchain
from tests.support.catalogs import edit_stored, generated, small, stored
from tests.support.ci import export_matrix, exported

pytestmark = pytest.mark.django_db


def document(format_name, *arguments):
    return json.loads(export_matrix("--format", format_name, *arguments)[0])


def listed(machine):
    return [shard["run_configs"]["root_obj"] for shard in machine["shards"]]


def test_runs_that_share_a_module_ask_for_it_once_and_for_no_other():
    stored(small())
    edit_stored(Toolchain, "kiln", compile_runner=["linux", "big"])
    filters = ("--model=speech", "--device=server")
    run, _ = exported(*filters)
    (module,) = exported("--stage=compile", *filters)
    same = ("module_id", "module_fingerprint", "model", "source", "compile_config", "compile")
    assert [module[field] for field in same] == [run[field] for field in same]
    assert (module["name"], module["runner"], module["runs"]) == (
        "speech fast",
        ["linux", "big"],
        2,
    )
    assert document("json", "--stage=compile", *filters) == [module]
    (row,) = csv.DictReader(StringIO(export_matrix("--format=csv", "--stage=compile", *filters)[0]))
    assert (row["id"], json.loads(row["compile"]), row["runs"]) == (
        module["id"],
        run["compile"],
        "2",
    )


def test_iree_compiles_the_very_modules_that_it_runs():
    stored(small())
    modules = document("iree-execution", "--stage=compile")
    shards = [machine["shards"][0] for machine in document("iree-execution").values()]
    assert modules["generation_configs"]["root_obj"] == [
        m["id"] for m in exported("--stage=compile")
    ]
    assert set(modules["module_dir_paths"]) == {p for s in shards for p in s["module_dir_paths"]}


def test_no_module_is_in_two_shards_of_a_compile_export():
    stored(generated(3, 1, 4, 4))
    shards = ("--shard=1/2", "--shard=2/2")
    assert sorted(len(exported("--stage=compile", shard)) for shard in shards) == [1, 2]
    folders = [document("iree-compilation", shard)["module_dir_paths"] for shard in shards]
    assert sorted(map(len, folders)) == [1, 2]


def test_shards_of_the_iree_export_cover_it():
    stored(generated(5, 2, 2, 3))
    parts = [document("iree-execution", f"--shard={number}/4") for number in (1, 2, 3, 4)]
    ids = Counter(i for part in parts for machine in part.values() for i in listed(machine)[0])
    assert ids == Counter(run["id"] for run in exported())


def test_shard_count_splits_each_machine_into_shards_that_stand_alone():
    stored(generated(3, 2, 2, 3))
    whole = document("iree-execution")
    split = document("iree-execution", "--shard-count=DEVICE-00001=3, device-00002=99,default=2")
    assert [list(map(len, listed(m))) for m in split.values()] == [[6, 6], [4, 4, 4], [1] * 12]
    for name, machine in split.items():
        assert sorted(i for ids in listed(machine) for i in ids) == sorted(listed(whole[name])[0])
        for index, shard in enumerate(machine["shards"]):
            objects = {
                key.split(":")[1]: v for key, v in shard["run_configs"]["keyed_obj_map"].items()
            }
            modules = {objects[i]["module_generation_config"] for i in listed(machine)[index]}
            assert modules <= objects.keys()
            assert (shard["index"], len(shard["module_dir_paths"])) == (index, len(modules))


def test_an_empty_shard_says_that_the_others_have_the_runs():
    stored(small())
    assert export_matrix("--shard=9/9") == (
        "",
        "The filters select no run.\nThe other shards have them all.\n",
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--group-by=run", "is for github, gitlab, buildkite, and not for jsonl"),
        ("--format=github --group-by=modul", "Did you mean 'module'"),
        ("--format=github --stage=compile --group-by=device", "cannot be grouped by device"),
        ("--format=gitlab --job-command=", "needs a value"),
        ("--format=csv --github-output", "is for github"),
        ("--format=iree-execution --shard-count=servr=2", "Did you mean 'server'"),
        ("--format=iree-execution --shard-count=server=0", "N from 1"),
        ("--format=iree-execution --shard-count=2,default=3", "twice"),
        ("--format=iree-execution --shard-count=2 --stage=compile", "use --shard"),
        ("--shard=1/2 --shard=2/2", "only once"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(arguments, message, tmp_path):
    stored(small())
    with pytest.raises(CommandError, match=message):
        export_matrix(*arguments.split(), "--output", tmp_path / "out")
    assert list(tmp_path.iterdir()) == []
