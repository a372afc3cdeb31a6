import collections
import json

import pytest
from django.core.management import CommandError, call_command

from benchmarks.matrix import matrix_of
from benchmarks.matrix.lookup import AmbiguousError
from benchmarks.questions.components import ComponentIds
from benchmarks.questions.resolving import resolve
from catalog.core.problems import NotFoundError
from tests.support.catalogs import catalog_of, generated, key, runs_of, small, stored
from tests.support.random_catalogs import random_document


@pytest.mark.parametrize("seed", [1, 3, 4, 6])
def test_every_run_and_module_is_found_by_its_id_and_by_its_components(seed):
    catalog = catalog_of(random_document(seed))
    runs = runs_of(catalog).values()
    sizes = collections.Counter(run["module_id"] for run in runs)
    assert runs
    for run in runs:
        assert run.items() <= resolve(matrix_of(catalog), run["id"][:12].upper()).items()
        module = resolve(matrix_of(catalog), run["module_id"])
        assert (module["type"], module["runs"]) == ("module", sizes[run["module_id"]])
        ids = ComponentIds(catalog).of(run)
        assert (ids["id"], ids["module_id"]) == (run["id"], run["module_id"])


def test_a_shared_prefix_is_refused_with_the_ids_that_have_it():
    catalog = catalog_of(generated())
    prefix, _ = collections.Counter(i[:4] for i in runs_of(catalog)).most_common(1)[0]
    with pytest.raises(AmbiguousError, match=f"among them {prefix}"):
        resolve(matrix_of(catalog), prefix)


def test_an_id_that_differs_only_late_is_not_found():
    catalog = catalog_of(small())
    run_id = next(iter(runs_of(catalog)))
    with pytest.raises(NotFoundError):
        resolve(matrix_of(catalog), run_id[:-1] + ("1" if run_id[-1] == "0" else "0"))


@pytest.mark.parametrize("text", [key("speech"), key("speech").upper(), "ASR"])
def test_an_entry_is_found_by_key_or_alias(text):
    found = resolve(matrix_of(catalog_of(small())), text)
    assert (found["type"], found["name"], found["runs"]) == ("model", "speech", 3)


def test_the_command_prints_commands_that_a_shell_reads_back(db, capsys):
    run = next(iter(runs_of(stored(small()).after).values()))
    call_command("resolve", run["id"][:8])
    assert "kilnc '${MODEL_PATH}' -O3" in capsys.readouterr().out
    call_command("resolve", run["id"], "--json")
    assert json.loads(capsys.readouterr().out)["keys"]["model"] == key("speech")


def test_what_a_log_or_a_folder_shows_is_resolved():
    """iree-org/iree #12215."""
    catalog = catalog_of(small())
    run = next(r for r in runs_of(catalog).values() if r["name"] == "vision fast single @ server")
    for text in (run["name"], f"results/{run['id']}.json"):
        assert resolve(matrix_of(catalog), text)["id"] == run["id"]
    for text in (f"iree_module_{run['module_id']}", "out/iree_module_vision_fast/module.vmfb"):
        assert resolve(matrix_of(catalog), text)["id"] == run["module_id"]
    for length in (8, 13):
        assert resolve(matrix_of(catalog), key("speech")[:length])["name"] == "speech"


def test_an_unknown_name_gets_the_near_ones():
    with pytest.raises(NotFoundError, match="Did you mean 'vision'"):
        resolve(matrix_of(catalog_of(small())), "visoin")


@pytest.mark.parametrize("option", ["--catalog", "--snapshot"])
def test_a_second_catalog_does_not_hide_the_first(option):
    with pytest.raises(CommandError, match="give it only once"):
        call_command("resolve", "vision", option, "a.yaml", option, "b.yaml")
