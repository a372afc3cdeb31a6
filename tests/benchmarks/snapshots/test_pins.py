import json

import pytest
from django.core.management import call_command
from django.core.management.base import CommandError

from benchmarks.snapshots import pins
from catalog import store
from catalog.core.documents import entry_digest
from catalog.core.entries import Device, Model, Toolchain
from catalog.files.writing import catalog_document
from tests.support.api import body_of
from tests.support.catalogs import catalog_of, edit_stored, entry, generated, small, stored
from tests.support.ci import exported, jobs_of

pytestmark = pytest.mark.django_db


def shares(jobs):
    return [exported(*job["args"]) for job in jobs]


def written(path, document):
    path.write_text(json.dumps(document))
    return path


def test_a_database_and_its_file_agree_whatever_it_held_before():
    earlier = small()
    earlier["models"].append(entry("gone", format="onnx"))
    earlier["rules"] = [{"name": "old", "reason": "Gone.", "timeout_minutes": 5}]
    stored(earlier)
    document = small()
    document["devices"][0]["options"] = {"zebra": "1", "ant": "2", "mole": "3"}
    stored(document, prune=True)
    assert pins.pin_of(store.current()) == pins.pin_of(catalog_of(document | {"name": "other"}))


def test_a_rename_in_the_database_agrees_with_the_same_rename_in_the_file():
    stored(small())
    edit_stored(Toolchain, "kiln", name="oven")
    renamed = json.loads(json.dumps(small()).replace('"kiln"', '"oven"').replace("kiln/", "oven/"))
    pin = pins.pin_of(store.current())
    assert pin == pins.pin_of(catalog_of(renamed)) != pins.pin_of(catalog_of(small()))
    assert pin == pins.pin_of(catalog_of(catalog_document(store.current())))


@pytest.mark.parametrize("shape", ["run", "device"])
def test_jobs_get_their_matrix_after_the_database_is_edited(shape):
    stored(small())
    jobs = jobs_of("github", f"--group-by={shape}", "--model=speech", "--model=vision")
    before = shares(jobs)
    edit_stored(Model, "vision", name="sight", entry="look")
    edit_stored(Device, "phone", retired=True)
    stored({"version": 1, "name": "more", "models": [entry("text", format="onnx")]})
    assert shares(jobs) == before


def test_a_job_fails_where_the_history_does_not_reach(monkeypatch):
    stored(small())
    jobs = jobs_of("github")
    monkeypatch.setattr(pins, "REVISIONS_SEARCHED", 1)
    edit_stored(Model, "vision", entry="one")
    edit_stored(Model, "vision", entry="two")
    with pytest.raises(CommandError, match="changed since the export"):
        shares(jobs)


def test_a_job_fails_if_either_of_its_files_is_edited(tmp_path):
    old = written(tmp_path / "old.json", generated(2, 1, 2, 2))
    new = written(tmp_path / "new.json", generated(3, 1, 2, 2))
    jobs = jobs_of("github", "--catalog", new, "--since", old, "--group-by=device")
    assert [[run["model"] for run in share] for share in shares(jobs)] == [["model-00002"] * 2] * 2
    for path in (old, new):
        kept = path.read_text()
        written(path, generated(1, 1, 2, 2))
        with pytest.raises(CommandError, match="changed since the export"):
            shares(jobs)
        path.write_text(kept)


@pytest.mark.parametrize("shape", ["run", "module"])
def test_jobs_keep_to_their_snapshots(shape):
    stored(small())
    call_command("snapshot", "first")
    edit_stored(Model, "speech", entry="hear")
    call_command("snapshot", "second")
    edit_stored(Model, "speech", retired=True)
    filters = ("--snapshot=second", "--since=first")
    runs = [run for s in shares(jobs_of("github", f"--group-by={shape}", *filters)) for run in s]
    assert (len(runs), runs) == (3, exported(*filters))


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--pin=abc", "not a pin"),
        ("--job=7", "not a job"),
        ("--job=runner-0123456789ab", "has no run here"),
    ],
)
def test_a_garbled_argument_is_refused(argument, message):
    stored(small())
    with pytest.raises(CommandError, match=message):
        exported(argument)


def test_an_entry_has_one_digest_in_rows_and_in_its_file():
    stored(small())
    assert list(map(entry_digest, store.current())) == list(map(entry_digest, catalog_of(small())))


def test_a_job_asks_a_server_for_its_share_after_an_edit(read_api):
    def get(address):
        return body_of(read_api.get(f"/api/v1/exports/{address}"))

    stored(small() | {"suites": []})
    assert get("jsonl/?any_suite=false") == b""
    jobs = json.loads(get("github/?any_suite=true&group_by=device&shard=1/1"))["include"]
    before = shares(jobs)
    edit_stored(Model, "speech", retired=True)
    served = [get(f"jsonl/?{job['query']}").splitlines() for job in jobs]
    assert [list(map(json.loads, lines)) for lines in served] == before
    assert sorted(map(len, before)) == [1, 4]
