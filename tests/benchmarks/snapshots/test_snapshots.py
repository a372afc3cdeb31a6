import orjson
import pytest
from django.core.management.base import CommandError

from benchmarks.filters import selected_matrix
from benchmarks.matrix.lookup import AmbiguousError
from benchmarks.models import Departures, Snapshot
from benchmarks.questions.resolving import resolve_anywhere
from benchmarks.snapshots import past, storage
from catalog import store
from catalog.core.entries import CompileConfig, Device, Model, Suite
from catalog.core.problems import BenchgridError, NotFoundError
from tests.support.calls import call, call_json
from tests.support.catalogs import edit_stored, generated, runs_of, small, stored

pytestmark = pytest.mark.django_db


def run_named(name):
    return next(run for run in runs_of(store.current()).values() if run["name"] == name)


@pytest.mark.parametrize("export_format", ["jsonl", "csv"])
def test_a_snapshot_exports_the_same_bytes_whatever_is_edited_later(export_format):
    stored(small())
    before = call("export_matrix", "--format", export_format, "--model", "vision")
    assert call_json("snapshot", "Release/1")["runs"] == 5
    edit_stored(CompileConfig, "fast", flags=["-O0"])
    edit_stored(Model, "vision", name="sight", retired=True)
    arguments = ("--format", export_format, "--model", "vision", "--snapshot", "release/1")
    assert call("export_matrix", *arguments) == before


def test_a_snapshot_cannot_be_changed():
    snapshot = past.take("base", "tester")
    with pytest.raises(CommandError, match="'base' exists"):
        call("snapshot", "BASE")
    snapshots = Snapshot.objects.all()
    for change in (snapshot.save, snapshot.delete, snapshots.delete, snapshots.update):
        with pytest.raises(BenchgridError, match="cannot be changed"):
            change()
    assert [item["name"] for item in call_json("snapshot", "--list")] == ["base"]


@pytest.mark.parametrize("name", [" ", "Live", "base.yaml", "a\nb", "a\0", "x" * 256])
def test_a_name_that_would_mean_something_else_is_refused(name):
    with pytest.raises(CommandError, match="name: "):
        call("snapshot", name)


def test_since_gives_exactly_the_runs_that_use_a_changed_flag():
    stored(small())
    call("snapshot", "base")
    assert call("export_matrix", "--since", "base") == ""
    edit_stored(CompileConfig, "shaders", flags=["-g"])
    expected = call("export_matrix", "--compile-config", "shaders")
    assert call("export_matrix", "--since", "base") == expected != ""
    assert call("export_matrix", "--since", "base", "--device", "server") == ""
    with pytest.raises(CommandError, match="Did you mean 'base'"):
        call("export_matrix", "--since", "bsae")


@pytest.mark.parametrize("name", ["since", "snapshot", "catalog"])
def test_a_request_cannot_name_a_file(name, tmp_path):
    (path := tmp_path / "small.json").write_bytes(orjson.dumps(small()))
    with pytest.raises(NotFoundError, match="Unknown snapshot"):
        selected_matrix({name: [str(path)]})


@pytest.mark.parametrize("indexed_at_once", [1, 1000])
def test_an_id_resolves_in_the_last_snapshot_that_had_it(monkeypatch, indexed_at_once):
    monkeypatch.setattr(past, "_INDEXED_AT_ONCE", indexed_at_once)
    stored(small())
    run, other = (
        run_named("speech shaders single @ phone"),
        run_named("vision fast single @ server"),
    )
    call("snapshot", "first")
    edit_stored(CompileConfig, "shaders", flags=["-g"])
    call("snapshot", "second")
    edit_stored(Device, "phone", retired=True)
    call("snapshot", "third")
    edit_stored(Model, "vision", retired=True)
    assert Departures.objects.count() == (1 if indexed_at_once == 1 else 2)

    found = call_json("resolve", run["id"][:8])

    assert (found["id"], found["snapshot"]) == (run["id"], "second")
    assert "-g" in found["compile"]
    assert call_json("resolve", run["module_id"])["snapshot"] == "second"
    assert call_json("resolve", other["id"])["snapshot"] == "third"
    assert call_json("resolve", run["id"], "--snapshot", "first")["compile"] == run["compile"]
    with pytest.raises(NotFoundError):
        resolve_anywhere(run["module_id"], runs_only=True)


def test_an_unknown_id_loads_no_old_snapshot(django_assert_max_num_queries):
    stored(generated(12, 1, 1, 1))
    for number in range(10):
        edit_stored(Model, f"model-{number:05}", retired=True)
        call("snapshot", number)
    storage._load.cache_clear()
    with django_assert_max_num_queries(5), pytest.raises(NotFoundError):
        resolve_anywhere("0123456789ab")
    assert storage._load.cache_info().misses == 1


def test_a_prefix_that_two_snapshots_answer_differently_is_ambiguous():
    stored(generated(2, 10, 5, 10))
    runs = runs_of(store.current()).values()
    first, second = ({r["id"][:4] for r in runs if r["model"][-1] == digit} for digit in "01")
    call("snapshot", "both")
    edit_stored(Model, "model-00000", retired=True)
    call("snapshot", "one")
    edit_stored(Suite, "all", retired=True)
    with pytest.raises(AmbiguousError):
        resolve_anywhere(min(first & second))


def test_iree_from_january_to_april(shared):
    folder = shared / "reference/iree"
    call("import_catalog", folder / "execution-2024-01.json")
    call("snapshot", "january")
    call("import_catalog", folder / "execution-2024-04.json", "--prune")

    found = call_json("diff", "january")

    assert [len(found[verdict]) for verdict in ("added", "removed", "changed")] == [78, 42, 12]
    edits = [edit for c in found["causes"] if c["counts"]["changed"] for edit in c["edits"]]
    assert [(edit["kind"], *edit["fields"]) for edit in edits] == [("models", "source")] * 4
    for form in ("text", "markdown"):
        text = call("diff", "january", "--format", form)
        assert "78 added, 42 removed, 12 changed" in text
        assert all(url in text for edit in edits for url in edit["fields"]["source"].values())
    assert len(call("export_matrix", "--since", "january").splitlines()) == 90
