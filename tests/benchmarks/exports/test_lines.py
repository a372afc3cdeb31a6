import csv
import gc
import io
import json
import weakref

import pytest
from django.core.management import CommandError, call_command

from benchmarks.exports import STREAMED, export
from benchmarks.matrix import matrix_of
from catalog.core.frozen import Catalog
from tests.support.catalogs import catalog_of, small, stored
from tests.support.random_catalogs import random_document

AWKWARD = '=é "q", \\n %s %(name)b\n${{ x }}\u2028end'


def text_of(catalog, format_name):
    return b"".join(export(matrix_of(catalog), format_name)).decode()


def awkward_catalog():
    document = small()
    document["models"][0] |= {"name": AWKWARD, "entry": AWKWARD}
    document["devices"][0] |= {"name": AWKWARD, "runner": AWKWARD}
    document["compile_configs"][0] |= {"flags": [AWKWARD], "options": {AWKWARD: [AWKWARD]}}
    document["execution_configs"][0]["flags"] = [AWKWARD]
    document["suites"][0]["name"] = AWKWARD
    return catalog_of(document)


def test_awkward_text_arrives_unchanged():
    run = json.loads(text_of(awkward_catalog(), "json"))[1]
    assert run["name"] == f"{AWKWARD} fast single @ {AWKWARD}"
    assert run["run"][2:] == [f"--entry={AWKWARD}", AWKWARD]
    assert run["compile"][2] == run["runner"] == run["model"] == AWKWARD
    assert (run["options"], run["suites"]) == ({AWKWARD: [AWKWARD]}, [AWKWARD])


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_all_three_formats_hold_the_same_runs(seed):
    catalog = catalog_of(random_document(seed)) if seed else awkward_catalog()
    runs = [json.loads(line) for line in text_of(catalog, "jsonl").split("\n")[:-1]]
    assert json.loads(text_of(catalog, "json")) == runs != []
    rows = list(csv.DictReader(io.StringIO(text_of(catalog, "csv"), newline="")))
    assert len(rows) == len(runs)
    for row, run in zip(rows, runs, strict=True):
        for column, cell in row.items():
            value = run.get(column) or ""
            if isinstance(value, str):
                assert cell == ("'" if value.startswith("=") else "") + value
            else:
                assert json.loads(cell) == value


def test_an_empty_matrix_is_still_well_formed():
    assert text_of(Catalog(), "jsonl") == ""
    assert json.loads(text_of(Catalog(), "json")) == []
    assert text_of(Catalog(), "csv").startswith("id,name,")


def test_the_command_filters_and_keeps_the_old_file_on_an_error(db, tmp_path):
    stored(small())
    output = tmp_path / "runs.jsonl"
    call_command("export_matrix", "--device", "PHONE", "--output", output)
    run = json.loads(output.read_text())
    assert run["name"] == "speech shaders single @ phone"
    with pytest.raises(CommandError, match="Did you mean 'phone'"):
        call_command("export_matrix", "--device", "phon", "--output", output)
    assert json.loads(output.read_text()) == run
    call_command("export_matrix", "--run", run["id"][:10].upper(), "--output", output)
    assert json.loads(output.read_text()) == run


def test_what_an_export_has_cached_is_freed_with_its_catalog():
    catalog = catalog_of(small())
    for format_name in STREAMED:
        assert text_of(catalog, format_name)
    alive = weakref.ref(catalog)
    del catalog
    gc.collect()
    assert alive() is None
