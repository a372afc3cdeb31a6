import json

import msgspec

from catalog.core.entries import KINDS, KeyedEntry
from catalog.files.iree import objects
from tests.support.catalogs import runs_of
from tests.support.iree import starter

KEYED = [kind for kind in KINDS if issubclass(kind, KeyedEntry)]


def named(text):
    (entry,) = [entry for kind in KEYED for entry in starter().candidates(kind, text)]
    return entry


def test_every_published_key_is_found_by_key_and_by_constant(shared):
    keys = json.loads((shared / "reference/iree/keys.json").read_text())
    assert len(keys) == 91
    for constant, key in keys.items():
        assert named(constant).key == named(key).key == key


def test_the_unscheduled_entries_are_irees(shared):
    writers = {
        "models": lambda entry: objects.model_object(entry, starter()),
        "device_specs": lambda entry: objects.device_object(entry, starter()),
        "iree_compile_configs": lambda entry: objects.compile_config_object(entry, starter()),
        "iree_module_execution_configs": objects.execution_config_object,
    }
    expected = json.loads((shared / "reference/iree/unscheduled-2024-01.json").read_text())
    for address, item in expected.items():
        type_name, _, key = address.partition(":")
        written = msgspec.to_builtins(writers[type_name](named(key)))
        assert written | {"name": written["name"].replace(",batch-size-16", "")} == item


def test_only_a_tflite_model_is_imported_before_it_is_compiled():
    runs = {run["model"]: run for run in runs_of(starter()).values()}
    tflite, mlir = runs["PoseNet_fp32"], runs["BertLargeTF"]
    assert tflite["import"] == ["iree-import-tflite", "${MODEL_PATH}", "-o", tflite["compile"][1]]
    assert ("import" in mlir, mlir["compile"][1]) == (False, "${IMPORTED_PATH}")
