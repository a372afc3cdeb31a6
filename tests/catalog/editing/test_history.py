import pytest

from catalog import store
from catalog.core.entries import CompileConfig, Model
from catalog.core.problems import BenchgridError, NotFoundError
from catalog.editing import history
from catalog.editing.successors import successor_drafts
from tests.support.catalogs import TESTER, edit_stored, small, stored


@pytest.fixture(autouse=True)
def _catalog(db):
    stored(small())


def events_of(entry):
    catalog = store.current()
    return history.events(catalog, history.changes(catalog, entry))


def succeed(name, **changes):
    catalog = store.current()
    drafts = successor_drafts(catalog, catalog.find(CompileConfig, name), changes)
    return store.save(drafts, TESTER)


def test_history_says_who_changed_which_field():
    [entry] = edit_stored(CompileConfig, "fast", flags=["-O2"], backend="kiln/gpu").entries
    changed, created = events_of(entry)
    assert (changed.actor, changed.via, changed.action) == ("tester", "command", "changed")
    assert changed.fields == {
        "flags": {"from": ["-O3"], "to": ["-O2"]},
        "backend": {"from": "kiln/cpu", "to": "kiln/gpu"},
    }
    assert (created.action, created.revision) == ("created", 1)


def test_restoring_brings_back_an_earlier_version():
    original = store.current().find(Model, "vision")
    edit_stored(Model, "vision", name="sight", tags=[])
    [entry] = edit_stored(Model, "sight", retired=True).entries
    outcome = store.save(history.restoring_drafts(store.current(), entry, 1), TESTER)
    assert outcome.entries == [original]
    assert events_of(entry)[0].action == "revived"


def test_no_version_is_older_than_its_entry():
    heir = succeed("fast", flags=["-O2"]).entries[0]
    with pytest.raises(NotFoundError, match="newer than revision 1"):
        history.version_at(heir, 1)


def test_a_successor_takes_the_name_and_the_runs_under_new_ids():
    outcome = succeed("fast", Flags=["-O2"])
    heir, old = outcome.entries
    assert (heir.name, heir.flags, heir.replaces) == ("fast", ("-O2",), old.key)
    assert (old.retired, old.flags) == (True, ("-O3",))
    assert outcome.impact.counts == {"added": 4, "removed": 4, "redefined": 0}


def test_histories_are_linked_across_a_succession():
    second, first = succeed("fast", flags=["-O2"]).entries
    third = succeed("fast", flags=["-O1"]).entries[0]
    assert events_of(first) == events_of(second) == events_of(third)
    born = next(event for event in events_of(first) if event.id == third.id)
    assert born.fields["flags"] == {"from": ["-O2"], "to": ["-O1"]}


def test_a_replaced_entry_gets_no_second_successor():
    old = succeed("fast").entries[1]
    with pytest.raises(BenchgridError, match="is retired"):
        succeed(old.key)
