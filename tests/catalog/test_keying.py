import re

import orjson
import pytest
from django.core.management.base import CommandError

from tests.support.calls import call, call_json
from tests.support.catalogs import key, small, stored

pytestmark = pytest.mark.django_db
UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"

KEYLESS = """\
# Pièces de rechange
inputs:
  - name: zéros   # all of them
    flags: [-z]
  - {name: ones}
  - &base
    name: noise
    key:
  - <<: *base
    name: more noise
  - {key: "", name: ramp}
axes:
  - name: cache
    position: 4
    default: warm
    values: [{name: cold}]
"""
KEYED = """\
# Pièces de rechange
inputs:
  - key: KEY
    name: zéros   # all of them
    flags: [-z]
  - {key: KEY, name: ones}
  - &base
    name: noise
    key: KEY
  - key: KEY
    <<: *base
    name: more noise
  - {key: KEY, name: ramp}
axes:
  - name: cache
    position: 4
    default: warm
    values: [{key: KEY, name: cold}]
"""


def keyless_small():
    document = small()
    for entries in document.values():
        for entry in entries if isinstance(entries, list) else ():
            entry.pop("key", None)
    return document


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")],
)
def test_only_keys_are_added(tmp_path, encoding, newline):
    (path := tmp_path / "c.yaml").write_bytes(KEYLESS.replace("\n", newline).encode(encoding))
    call("add_keys", path)
    content = path.read_bytes()
    assert re.sub(UUID, "KEY", content.decode(encoding)) == KEYED.replace("\n", newline)
    assert content.decode(encoding).encode(encoding) == content
    call("check_catalog", path)
    assert call_json("add_keys", path)["keys"] == []
    assert path.read_bytes() == content


@pytest.mark.parametrize("gap", [" ", "\n\t\t"])
def test_json_keeps_its_layout(tmp_path, gap):
    text = '{"inputs": [{%s"name":"\\ud83d\\ude00 模"}, {"name": "b", "key": %s}]}'
    (path := tmp_path / "c.json").write_text(text % (gap, "null"))
    call("add_keys", path)
    assert re.sub(UUID, "KEY", path.read_text()) == text % (f'{gap}"key": "KEY",{gap}', '"KEY"')


def test_imported_entries_keep_their_keys_also_in_included_files(tmp_path):
    (tmp_path / "more.yaml").write_text(KEYLESS)
    (path := tmp_path / "c.json").write_bytes(
        orjson.dumps(keyless_small() | {"include": "more.yaml"})
    )
    call("import_catalog", path)
    with pytest.raises(CommandError, match="add_keys"):
        call("export_matrix", "--catalog", path)
    assert all(item["reused"] for item in call_json("add_keys", path)["keys"])
    assert call("export_catalog", "--catalog", path) == call("export_catalog")


def test_a_namesake_from_another_file_is_pointed_out(tmp_path):
    for name in ("a.yaml", "b.yaml"):
        (tmp_path / name).write_text("inputs: [{name: zeros}]")
    call("import_catalog", tmp_path / "a.yaml")
    report = call_json("add_keys", tmp_path / "b.yaml", "--dry-run")
    assert not report["keys"][0]["reused"]
    assert "is not from 'b'" in report["notes"][0]
    assert (tmp_path / "b.yaml").read_text() == "inputs: [{name: zeros}]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("inputs: [&a {name: x}]\nsuites: [*a]", "anchor"),
        ("include: [inputs.csv]\ninputs: [{name: x}]", "inputs.csv, row 2: give 'y' a key by hand"),
    ],
)
def test_nothing_is_written_unless_all_can_be(tmp_path, text, message):
    (tmp_path / "inputs.csv").write_text("name\ny\n")
    (path := tmp_path / "c.yaml").write_text(text)
    with pytest.raises(CommandError, match=message):
        call("add_keys", path)
    assert path.read_text() == text


def test_a_catalog_in_git_needs_no_database_and_no_home(site):
    (site.folder / "file").touch()
    site.env = {"BENCHGRID_HOME": str(site.folder / "file/home"), "DATABASE_URL": ""}
    (site.folder / "old.json").write_bytes(orjson.dumps(keyless_small()))
    site.run("add_keys", "old.json")
    changed = (site.folder / "old.json").read_text().replace("speech.tflite", "v2.tflite")
    (site.folder / "new.json").write_text(changed)

    def run(*arguments):
        return site.run(*arguments, "--catalog", "new.json").stdout

    runs = list(map(orjson.loads, run("export_matrix", "--since", "old.json").splitlines()))
    assert [item["model"] for item in runs] == ["speech"] * 3
    assert "speech.tflite → v2.tflite" in run("diff", "old.json")
    assert runs[0]["name"] in run("resolve", runs[0]["id"])
    assert run("check_catalog", "--strict") == ""
    assert run("explain", "--model", "asr", "--compile-config", "fast", "--device", "phone")
    assert "gpu" in run("select_backend", "--toolchain=kiln", "--format=tflite", "--device=phone")
    assert "speech" in run("coverage")
    assert "kiln-run" in run("run_matrix", "--dry-run")


def test_a_name_that_the_locale_lacks_is_printed_escaped(site):
    (site.folder / "c.yaml").write_text("inputs: [{name: zéros}]", encoding="utf-8")
    printed = site.run("add_keys", "c.yaml", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert r"'z\xe9ros'" in printed


def test_a_successor_is_not_given_the_key_of_the_entry_that_it_replaces(tmp_path):
    stored(small())
    document = small()
    document["devices"][1] = {"name": "phone", "kind": "gpu", "replaces": key("phone")}
    (tmp_path / "small.json").write_bytes(orjson.dumps(document))
    (written,) = call_json("add_keys", tmp_path / "small.json")["keys"]
    assert written["key"] != key("phone")
