from catalog import store
from catalog.core.entries import CompileConfig, Device, ExecutionConfig, Model
from catalog.models import Revision
from tests.support.catalogs import edit_stored, generated, key, runs_of, stored


def change_a_flag(visit):
    return visit("compileconfig/fast/change/").press("Save", {"flags": "-O2"})


def test_an_edit_that_touches_no_run_is_saved_at_once(visit):
    page = visit("model/vision/change/").press("Save", {"name": "sight"})
    assert "The model “ sight ” was saved." in page.text
    revision = Revision.objects.latest("number")
    assert (revision.actor, revision.via, revision.note) == ("editor", "admin", "")


def test_the_preview_names_the_runs_and_writes_nothing(visit):
    preview = change_a_flag(visit)
    assert "4 runs redefined" in preview.text
    assert "vision fast single @ server" in preview.text
    assert Revision.objects.count() == 1
    assert preview.press("Back to the form").value("flags") == "-O2"


def test_the_choice_and_the_note_are_recorded(visit):
    change_a_flag(visit).press("Keep the IDs", {"_note": "The flag was renamed."})
    assert "Kept the IDs. The flag was renamed." in visit("compileconfig/fast/history/").text


def test_the_note_survives_a_return_to_the_form(visit):
    form = change_a_flag(visit).press("Back to the form", {"_note": 'A "new" flag.'})
    assert form.press("Save").value("note") == 'A "new" flag.'


def test_a_choice_holds_only_for_the_catalog_that_was_previewed(visit):
    preview = change_a_flag(visit)
    edit_stored(Device, "server", retired=True)
    again = preview.press("Make a successor")
    assert "The catalog changed while you were reading" in again.text
    assert "0 runs redefined" in again.text
    assert store.current().find(CompileConfig, "fast").flags == ("-O3",)


def test_an_entry_that_changes_during_the_preview_is_not_overwritten(visit):
    preview = change_a_flag(visit)
    edit_stored(CompileConfig, "fast", flags=["-O1"])
    stale = preview.press("Keep the IDs")
    assert "changed while you were editing it" in stale.text
    assert stale.value("flags") == "-O2"
    assert store.current().find(CompileConfig, "fast").flags == ("-O1",)


def test_a_restore_is_previewed_with_both_choices(visit):
    original = runs_of(store.current())
    change_a_flag(visit).press("Keep the IDs")
    preview = visit("compileconfig/fast/history/").press("Restore this version")
    assert "Make a successor" in preview.text
    preview.press("Keep the IDs")
    assert runs_of(store.current()) == original
    assert Revision.objects.latest("number").note == "Restored revision 1. Kept the IDs."


def test_a_version_that_cannot_come_back_says_why(visit):
    edit_stored(Model, "vision", name="sight")
    edit_stored(Model, "speech", name="vision")
    page = visit("model/sight/history/").press("Restore this version")
    assert "'vision' already names the model" in page.text
    assert page.texts("h1") == ["History of sight"]


def test_an_entry_is_retired_and_revived_from_its_page(visit):
    preview = visit("device/phone/change/").press("Retire")
    assert "1 run removed" in preview.text
    page = preview.press("Confirm and save")
    assert page.texts("h1") == ["phone retired"]
    page.press("Revive").press("Confirm and save")
    assert len(runs_of(store.current())) == 5


def test_variants_are_previewed_and_made_in_one_revision(visit):
    typed = {"values": "2, 4", "suffix": "{value}-threads", "flags": "--threads={value}"}
    preview = visit("executionconfig/parallel/variants/").press("Preview the variants", typed)
    assert "4 runs added" in preview.text
    listed = preview.press("Confirm and save").texts("tbody th")
    assert listed == ["parallel", "parallel-2-threads", "parallel-4-threads"]
    variant = store.current().find(ExecutionConfig, key("parallel") + "-4-threads")
    assert (variant.flags, Revision.objects.count()) == (("--threads=4",), 2)


def test_variants_that_would_be_alike_are_pointed_out(visit):
    page = visit("model/vision/variants/").press("Preview the variants", {"values": "1 16"})
    assert "differ only in their keys and names" in page.text


def test_variants_need_values(visit):
    page = visit("model/vision/variants/").press("Preview the variants")
    assert "needs from 1" in page.problem("values")


def test_the_catalogs_history_is_filtered(visit):
    change_a_flag(visit).press("Keep the IDs")
    assert visit("history/", via="admin").texts(".event p") == ["Changed the compile config fast"]
    assert len(visit("history/", kind="devices").texts(".event")) == 2


def test_a_large_import_hides_no_earlier_revision(visit):
    change_a_flag(visit).press("Keep the IDs")
    stored({"models": generated(models=60)["models"]}, "many.json")
    page = visit("history/")
    assert page.texts(".events h2 .badge") == ["Revision 3", "Revision 2", "Revision 1"]
    whole = visit("history/" + page.html.find("a", string="and 55 more")["href"])
    assert (len(whole.texts(".event")), whole.texts(".pager span")) == (50, ["Changes 1–50 of 60"])


def test_an_entry_that_a_successor_replaced_offers_no_restore(visit):
    change_a_flag(visit).press("Make a successor")
    page = visit(f"compileconfig/{key('fast')}/history/")
    assert "Retired the compile config fast" in page.text
    assert "Restore" not in page.text
