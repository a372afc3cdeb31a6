import pytest

from catalog import store
from catalog.core.entries import Axis, Device
from catalog.core.problems import InvalidError
from tests.support.catalogs import entry, runs_of, small, stored

pytestmark = pytest.mark.django_db


def test_a_copy_says_which_entries_it_takes_from_the_file_that_brought_them():
    assert stored(small()).notes == []
    copy = small() | {"name": "copy"}
    copy["compile_configs"][0]["flags"] = ["-O2"]
    assert stored(copy).notes == [
        "'copy' changes, and now manages, what 'small' brought: compile config 'fast'."
    ]


def test_pruning_a_copy_says_what_stays_for_its_other_origin():
    stored(small())
    copy = small() | {"name": "copy"}
    del copy["devices"][1]
    outcome = stored(copy, prune=True)
    assert outcome.notes == ["Not pruned, since 'small' manages them: device 'phone'."]
    assert not store.current().find(Device, "phone").retired
    stranger = {"name": "other", "devices": [entry("board", kind="cpu")]}
    assert stored(stranger, prune=True).notes == []


def test_a_change_names_the_entry_that_the_same_import_retires():
    stored(small())
    document = small()
    document["backends"][1]["name"] = "vulkan"
    document["compile_configs"][1]["backend"] = "kiln/vulkan"
    (changed,) = stored(document, prune=True).report()["changed"]
    assert changed["fields"] == {"backend": {"from": "kiln/gpu", "to": "kiln/vulkan"}}


@pytest.mark.parametrize("prune", [False, True])
def test_a_refused_rename_of_an_axis_says_how_to_do_it(prune):
    axis = {"name": "cache", "position": 4, "default": "warm", "values": [entry("cold")]}
    runs = runs_of(stored(small() | {"axes": [axis]}).after)
    axis["name"] = "state"
    with pytest.raises(InvalidError, match="list 'cache' in aliases"):
        stored(small() | {"axes": [axis]}, prune=prune)
    after = stored(small() | {"axes": [axis | {"aliases": ["cache"]}]}, prune=prune).after
    assert [axis.name for axis in after.all(Axis)] == ["state"]
    assert runs_of(after) == runs
