import json
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from catalog import store
from catalog.core.entries import Backend, Model, OpCapability, OpUse
from tests.support.catalogs import edit_stored, small, stored
from tests.support.model_files import pt2_file

GPU_1 = ("--backend", "kiln/gpu", "--op-version", "1.10")


@pytest.fixture(autouse=True)
def _catalog(db):
    stored(small())


def run(*arguments):
    call_command(*map(str, arguments), stdout=(out := StringIO()), stderr=StringIO())
    return out.getvalue()


@pytest.fixture
def import_ops(tmp_path):
    def load(text, *arguments, name="ops.yaml"):
        (tmp_path / name).write_text(text)
        return run("import_ops", tmp_path / name, *arguments)

    return load


def table(version="1.10"):
    return {row.name: row for row in store.current().active(OpCapability) if row.version == version}


def in_force():
    return store.current().find(Backend, "kiln/gpu").op_version


def test_inspect_model_prints_a_files_ops_and_saves_them(tmp_path):
    (path := tmp_path / "m.pt2").write_bytes(pt2_file(["aten.sin.default"] * 2, dynamic=True))
    assert "aten.sin.default  2  2 f32; 2 dynamic" in run("inspect_model", path)
    printed = json.loads(run("inspect_model", path, "--save", "ASR", "--json"))
    assert printed["ops"] == {"aten.sin.default": 2}
    model = store.current().find(Model, "speech")
    assert model.ops == (OpUse(op="aten.sin.default", count=2, data_type="f32", dynamic=True),)
    assert (model.op_dialect, model.entry) == ("core-aten", "listen")
    with pytest.raises(CommandError, match="Did you mean 'speech'"):
        run("inspect_model", path, "--save", "spech")


def test_a_new_row_is_for_textures_and_static_shapes(import_ops):
    import_ops("- ADD\n- {op: MUL, buffer: yes, dynamic shape: yes, data_types: [f16]}", *GPU_1)
    rows = [(r.texture, r.buffer, r.dynamic_shape, r.data_types) for r in table().values()]
    assert rows == [(True, False, False, ()), (True, True, True, ("f16",))]


def test_a_table_may_be_a_spreadsheet(import_ops):
    import_ops("Op;Buffer\nADD;yes\nMUL;no\n", *GPU_1, name="gpu.csv")
    assert {name: row.buffer for name, row in table().items()} == {"ADD": True, "MUL": False}


def test_the_first_version_comes_into_force_and_later_ones_on_request(import_ops):
    import_ops("[ADD]", *GPU_1)
    second = "op_capabilities: [{backend: kiln/gpu, version: 2, op: MUL}]"
    assert "Version 1.10 stays in force" in import_ops(second)
    import_ops(second, "--use", "--dry-run")
    assert in_force() == "1.10"
    import_ops(second, "--use")
    assert (in_force(), list(table("1.10")), list(table("2"))) == ("2", ["ADD"], ["MUL"])


def test_importing_a_version_again_replaces_it_whatever_the_names(import_ops):
    import_ops("[ADD, MUL]", *GPU_1)
    edit_stored(Backend, "kiln/gpu", name="shader")
    import_ops('["ADD", "SUB"]', "--backend", "shader", "--op-version", "1.10", name="other.json")
    assert list(table()) == ["ADD", "SUB"]


def test_an_edit_made_elsewhere_is_not_overwritten_silently(import_ops):
    import_ops("[ADD]", *GPU_1)
    edit_stored(OpCapability, "ADD", buffer=True)
    with pytest.raises(CommandError, match="edited elsewhere"):
        import_ops("[ADD]", *GPU_1)
    import_ops("[ADD]", *GPU_1, "--force")
    assert not table()["ADD"].buffer


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("", GPU_1, "ops.yaml: is empty"),
        ("models: []", GPU_1, "has no rows"),
        ("[ADD]", GPU_1[:2], "--op-version"),
        ("[ADD]", GPU_1[2:], "--backend"),
        ("[ADD]", ("--backend", "kiln/gp", *GPU_1[2:]), "Did you mean 'kiln/gpu'"),
        ("- ADD\n- {op: MUL, buffer: maybe}", GPU_1, "ops.yaml:2: .*buffer"),
        ("[{op: A, version: 1}, {op: B, version: 2}]", GPU_1[:2], "more than one version"),
        ("[[ADD]]", GPU_1, "a map of fields"),
    ],
)
def test_a_bad_table_is_refused_whole(import_ops, text, arguments, message):
    with pytest.raises(CommandError, match=message):
        import_ops(text, *arguments)
    assert not store.current().all(OpCapability) and not in_force()


def test_a_python_that_lacks_executorch_is_named(tmp_path, monkeypatch):
    (tmp_path / "executorch.py").write_text("raise ImportError('not built')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(CommandError, match=f"{sys.executable} cannot read .* not built"):
        run("import_ops")
    with pytest.raises(CommandError, match=r"Cannot run .*absent: No such file"):
        run("import_ops", "--python", tmp_path / "absent")
