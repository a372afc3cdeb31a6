import uuid

import pytest
from django.db import IntegrityError, transaction

from catalog import models, store
from catalog.core import entries
from catalog.core.documents import Draft, entry_digest
from catalog.core.frozen import Catalog
from catalog.core.packing import unpack_entry
from catalog.store import reading
from tests.support.catalogs import TESTER, edit_stored, generated, key, small, stored
from tests.support.random_catalogs import random_document

pytestmark = pytest.mark.django_db


def freshly_loaded():
    reading.remember(reading.Head(), Catalog())
    return store.current()


@pytest.mark.parametrize("kind", entries.KINDS)
def test_each_field_has_a_column_with_help_text(kind):
    columns = models.TABLE_OF_KIND[kind]._meta.concrete_fields
    assert {column.name for column in columns} == {*kind.__struct_fields__, "revision"}
    assert [column.name for column in columns if not column.help_text] == ["id"]


def test_rows_give_back_the_very_catalog_that_was_written():
    document = random_document(1)
    document["models"][0]["options"] = {"bb": {"z": "1", "aa": "2"}, "c": ["é"], "aaa": ""}
    document["devices"][0]["runner"] = "123"
    written = stored(document).after
    assert repr(list(freshly_loaded())) == repr(list(written))  # The order of maps counts too.


@pytest.mark.parametrize("size", [1, 50])
def test_reading_takes_a_fixed_number_of_queries(size, django_assert_num_queries):
    stored(generated(models=size))
    with django_assert_num_queries(len(entries.KINDS) + 4):
        freshly_loaded()
    with django_assert_num_queries(1):
        store.current()


def test_a_rolled_back_revision_is_not_served_under_its_number_again():
    stored(small())
    with transaction.atomic():
        edit_stored(entries.Model, "vision", entry="lost")
        assert store.current().find(entries.Model, "vision").entry == "lost"
        known = reading.latest(), store.current()
        transaction.set_rollback(True)
    edit_stored(entries.Model, "speech", entry="kept")
    reading.remember(*known)
    assert [model.entry for model in store.current().all(entries.Model)] == ["kept", "main"]


def test_a_write_between_two_queries_of_a_read_is_seen_whole(monkeypatch):
    stored(small())
    document = small()
    document["models"][0]["entry"] = document["devices"][0]["os"] = "new"
    after = stored(document, dry_run=True).after
    changed_since, before = reading._changed_since, store.current()

    def interrupted(revision):
        for entry in changed_since(revision):
            if isinstance(entry, entries.CompileConfig) and reading.latest().number == 1:
                store.writing._store(after.differences(before), TESTER)
            yield entry

    monkeypatch.setattr(reading, "_changed_since", interrupted)
    assert list(freshly_loaded()) == list(after)


def test_history_has_who_and_both_versions():
    stored(small())
    edit_stored(entries.Model, "vision", entry="look")
    change = models.Change.objects.get(revision=2)
    versions = [
        unpack_entry(change.section, packed).entry for packed in (change.before, change.after)
    ]
    assert (change.revision.actor, versions) == ("tester", ["main", "look"])


def test_a_stale_version_is_refused():
    model = stored(small()).after.find(entries.Model, "vision")
    drafts = [Draft(entries.Model, {"entry": "mine"}, model.id, partial=True)]
    edit_stored(entries.Model, "vision", entry="theirs")
    with pytest.raises(store.StaleError):
        store.save(drafts, TESTER, versions={model.id: entry_digest(model)})


def test_two_entries_can_trade_names():
    stored(small())
    pairs = (("vision", "speech"), ("speech", "vision"))
    store.save([Draft(entries.Model, {"name": new}, key(old), True) for old, new in pairs], TESTER)
    assert freshly_loaded().find(entries.Model, "vision").key == key("speech")


@pytest.mark.parametrize(
    "violation",
    [
        lambda: models.Name.objects.create(scope="models", folded="asr", entry_id=uuid.uuid4()),
        lambda: models.Model.objects.update(key=key("vision")),
        lambda: models.Model.objects.filter(name="vision").update(key="a:1-b"),
        lambda: models.Model.objects.update(name=""),
        lambda: models.Model.objects.update(format=None),
        lambda: models.Device.objects.update(timeout_minutes=0),
        lambda: models.Revision.objects.create(number=1),
    ],
)
def test_the_database_holds_the_invariants_itself(violation):
    stored(small())
    with pytest.raises(IntegrityError), transaction.atomic():
        violation()
