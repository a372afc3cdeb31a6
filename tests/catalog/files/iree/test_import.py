import copy
import json
import random
from collections import Counter

import pytest

from benchmarks.matrix import matrix_of
from benchmarks.matrix.changes.runs import changes
from catalog import store
from catalog.core.entries import Device, Model, Rule
from catalog.core.problems import InvalidError
from catalog.importing import import_files, read_files
from catalog.starter import load_starter
from tests.support.catalogs import TESTER, edit_stored
from tests.support.iree import as_source, exported, objects, reference, starter, unordered

RUNS, MODULES = "iree_e2e_model_run_configs", "iree_module_generation_configs"
A100 = "a2-highgpu-1g"


@pytest.fixture
def data():
    return exported(starter())


def imported(data, **options):
    return import_files([as_source(data)], TESTER, **options)


def round_trip(data):
    return exported(read_files([as_source(data)]))


def refusal(data):
    with pytest.raises(InvalidError) as caught:
        read_files([as_source(data)])
    return str(caught.value)


def graph(data, machine=A100):
    return data[machine]["shards"][0]["run_configs"]


def replaced(data, *pairs):
    text = json.dumps(data)
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return json.loads(text)


def test_january_changes_nothing_in_the_starter(db, data):
    load_starter()
    outcome = imported(data, prune=True)
    assert not outcome.differences
    assert "10 of the runs of cuda carry --batch_size=100" in outcome.notes[0]


@pytest.mark.parametrize("on_starter", [True, False])
def test_april_adds_removes_and_changes_what_it_did_for_iree(db, shared, on_starter):
    if on_starter:
        load_starter()
    imported(reference(shared, "execution-2024-01"))
    outcome = imported(april := reference(shared, "execution-2024-04"), prune=True)
    counts = Counter()
    for verdict, batch in changes(matrix_of(outcome.before), matrix_of(outcome.after)):
        counts[verdict] += len(batch.group)
    assert counts == {"added": 78, "removed": 42, "changed": 12}
    assert exported(outcome.after) == april


def test_pruning_spares_the_built_ins_and_the_unscheduled(db, data):
    load_starter()
    after = imported({A100: data[A100]}, prune=True).after
    assert {entry.origin for entry in after if entry.retired} == {"iree"}
    assert exported(after) == {A100: data[A100]}
    assert exported(imported(data, prune=True).after) == data


def test_what_the_export_does_not_know_is_kept(db, data):
    load_starter()
    name = f"{A100}[gpu]"
    options = store.current().find(Device, name).options | {"rack": "7"}
    edit_stored(Device, name, runner="gpu-pool", options=options)
    device = imported(data, prune=True).after.find(Device, "DEVICE_SPEC_GCP_A2_HIGHGPU_1G")
    assert (device.runner, device.options["rack"]) == ("gpu-pool", "7")


def test_unknown_fields_of_any_type_come_back_at_every_level(data):
    value = {"n": 1, "x": 0.5, "big": 2**70, "no": None, "on": True, "list": [[], {}, " 1"]}
    for machine in data.values():
        (shard,) = machine["shards"]
        listed = shard["run_configs"]["keyed_obj_map"]
        for holder in (machine, machine["host_environment"], shard, shard["run_configs"]):
            holder["future"] = value
        for item in listed.values():
            item.update(future=value, nothing=None, own=item["name"])
        listed["gadgets:1"] = value
    for device in objects(data, "device_specs"):
        parameters = device["device_parameters"]
        parameters["gpu_params"] = None
        parameters["cpu_params"] = (parameters["cpu_params"] or {"pinned_cores": []}) | {"mhz": 9}
    for config in objects(data, "iree_compile_configs"):
        config["compile_targets"][0]["features"] = ["+v"]
    for model in objects(data, "models"):
        model.update(input_url="https://models.example/in.npy", verify_params=["--atol=1"])
    objects(data, RUNS)[0].update(tags=["slow"], tool="IREE_RUN_MODULE")
    assert round_trip(data) == data


@pytest.mark.parametrize("on_starter", [True, False])
def test_new_formats_backends_and_architectures_are_created(db, data, on_starter):
    if on_starter:
        load_starter()
    data = replaced(
        data,
        ("EXPORTED_TFLITE", "EXPORTED_FLATBUFFER"),
        ("QUALCOMM_ADRENO", "IMG_Rogue"),
        ('"target_backend": "CUDA"', '"target_backend": "PTX_JIT"'),
        ("--iree-hal-target-backends=cuda", "--iree-hal-target-backends=ptx"),
        ('"driver": "VULKAN"', '"driver": "WEBGPU"'),
        ("LINUX_RISCV_32", "BARE_RV32"),
    )
    assert exported(imported(data, prune=True).after) == data
    assert not imported(data, prune=True).differences


def test_flags_that_look_like_placeholders_stay_text(data):
    data = replaced(data, ("=caching", "=${pool} $${x}"), ("--batch_size=100", "--n=${model.name}"))
    assert round_trip(data) == data


@pytest.mark.parametrize("seed", range(8))
def test_any_runs_in_any_presets_with_any_flags_come_back(data, seed):
    rng = random.Random(seed)
    for run in objects(data, RUNS):
        run["presets"] = sorted(rng.sample(["a", "b", "c"], rng.randint(0, 2)))
        if rng.random() < 0.1:
            run["run_flags"].insert(rng.choice([-1, -1, -1, 99]), rng.choice(["--x", "--y=1"]))
    assert round_trip(data) == data


def test_a_rule_goes_when_the_export_no_longer_needs_it(db, data):
    load_starter()
    data = replaced(data, ('"--batch_size=100", ', ""))
    assert imported({"pixel-6-pro": data["pixel-6-pro"]}, dry_run=True).notes == []
    after = imported(data).after
    assert after.find(Rule, "cuda runs with --batch_size=100").retired
    assert exported(after) == data


def test_shards_are_merged(data):
    split = copy.deepcopy(data)
    shards = split[A100]["shards"] = [copy.deepcopy(data[A100]["shards"][0]) for _ in range(3)]
    for index, shard in enumerate(shards):
        shard["index"] = index
        shard["run_configs"]["root_obj"] = shard["run_configs"]["root_obj"][index::3]
    assert round_trip(split) == unordered(data)


def test_a_reserved_key_comes_into_use(db, data):
    load_starter()
    edit_stored(Model, "Vit_int8", reserved=True)
    assert exported(imported(data, force=True).after) == data


def test_two_objects_under_one_key_are_both_named(data):
    key = starter().find(Model, "BertLargeTF").key
    graph(data)["keyed_obj_map"][f"models:{key}"]["name"] = "Impostor"
    message = refusal(data)
    assert all(part in message for part in (key, "Impostor", "BertLargeTF", A100, "c2-standard-60"))


@pytest.mark.parametrize(
    ("type_name", "damage", "expected"),
    [
        ("device_specs", {"tags": "gpu"}, "Expected `array`, got `str` - at `tags`"),
        ("device_specs", {"tags": ["a", "a"]}, "can only be stored as ['a']"),
        ("device_specs", {"id": "x"}, "gives its own ID as x"),
        ("device_specs", {"device_name": "other"}, "belongs to other"),
        ("iree_compile_configs", {"compile_targets": []}, "at `compile_targets`"),
        ("iree_compile_configs", {"extra_flags": ["--z"]}, "extra_flags ['--z']"),
        (MODULES, {"compile_flags": []}, "compile_flags must start with"),
        (RUNS, {"run_flags": []}, "run_flags must start with"),
        (RUNS, {"input_data": "gone"}, "names model_input_data:gone, which is missing"),
    ],
)
def test_damage_is_refused_with_its_place(data, type_name, damage, expected):
    objects({A100: data[A100]}, type_name)[0].update(damage)
    message = refusal(data)
    assert message.startswith(f"export.json: {A100}.shards[0]: ")
    assert expected in message


def test_an_id_that_its_parts_do_not_give_is_refused(data):
    right = graph(data)["root_obj"][0]
    assert f"its parts give the ID {right}" in refusal(replaced(data, (right, "f" * 64)))


def test_the_compilation_export_is_refused_by_name():
    assert "Import its execution export" in refusal(exported(starter(), "iree-compilation"))


def test_modules_of_one_config_must_agree(data):
    objects({"": data["pixel-6-pro"]}, MODULES)[0]["compile_flags"].insert(2, "--odd")
    assert "of the same compile config" in refusal(data)


def test_a_lone_surrogate_in_an_unknown_field_is_refused(data):
    data[A100]["note"] = "\ud800"
    assert "is not text" in refusal(data)


@pytest.mark.parametrize("seed", range(4))
def test_no_damage_gives_a_traceback_or_other_runs(seed):
    rng = random.Random(seed)
    intact = exported(starter(), device=["moto-edge-x30[gpu]"])

    def places(value):
        for step in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, step
            if isinstance(value[step], dict | list):
                yield from places(value[step])

    for _ in range(60):
        data = copy.deepcopy(intact)
        holder, step = rng.choice(list(places(data)))
        holder[step] = rng.choice([None, 7, "", " x", "x", [], ["x"], {}, {"x": None}])
        try:
            catalog = read_files([as_source(data)])
        except InvalidError:
            continue
        flags = [
            {run["composite_id"]: run["run_flags"] for run in objects(each, RUNS)}
            for each in (exported(catalog), data)
        ]
        assert flags[0] == {run: flags[1][run] for run in graph(data, "moto-edge-x30")["root_obj"]}
