"""The admin's editing in a real browser."""

import pytest
from playwright.sync_api import expect

from catalog import store
from catalog.core.entries import CompileConfig, Device, Model, Suite
from tests.support.accessibility import assert_accessible
from tests.support.browser import follow, press, send_key
from tests.support.catalogs import edit_stored, key, runs_of, small, stored
from tests.support.sheets import workbook


@pytest.fixture
def open_page(log_in):
    stored(small())

    def open_page(path, role="editors"):
        page = log_in(role)
        page.goto(f"{page.site}/admin/catalog/{path}")
        return page

    return open_page


def pick(field, typed, option):
    """Take a suggestion by keyboard."""
    field.fill(typed)
    expect(field.page.get_by_role("listbox").get_by_role("option").first).to_contain_text(option)
    field.press("ArrowDown")
    field.press("Enter")


def test_add_a_device_and_see_its_runs_appear(open_page):
    page = open_page("device/")
    press(page, "Add device", "link")
    page.get_by_label("Name", exact=True).fill("rack")
    pick(page.get_by_label("Kind", exact=True), "c", "cpu")
    page.get_by_label("Pinned cores").fill("4-7")
    page.get_by_label("Tags", exact=True).fill("not entered")
    page.get_by_label("Name", exact=True).focus()
    send_key(page, "Enter")
    expect(page.locator(".figures .added")).to_have_text("4 runs added")
    expect(page.locator(".runs")).to_contain_text("vision fast single @ rack")
    press(page, "Confirm and save")
    expect(page.locator(".entries")).to_contain_text("rack")
    rack = store.current().find(Device, "rack")
    assert (rack.pinned_cores, rack.tags) == ((4, 5, 6, 7), ("not entered",))
    assert sum(run["device"] == "rack" for run in runs_of(store.current()).values()) == 4


def change_a_flag(open_page):
    page = open_page("compileconfig/fast/change/")
    page.get_by_label("Flags").fill("-O2\n-g")
    press(page, "Save and continue editing")
    expect(page.locator(".figures .redefined")).to_have_text("4 runs redefined")
    return page


def test_change_a_flag_and_keep_the_ids(open_page):
    before = runs_of(store.current())
    page = change_a_flag(open_page)
    assert_accessible(page)
    page.get_by_label("Note for the history").press("Enter")  # Makes no choice.
    press(page, "Keep the IDs")
    after = runs_of(store.current())
    assert after.keys() == before.keys()
    assert sum(after[run]["fingerprint"] != before[run]["fingerprint"] for run in after) == 4


def test_change_a_flag_and_make_a_successor(open_page):
    before = runs_of(store.current())
    page = change_a_flag(open_page)
    press(page, "Make a successor")
    heir = store.current().find(CompileConfig, "fast")
    assert (heir.flags, heir.replaces) == (("-O2", "-g"), key("fast"))
    assert len(runs_of(store.current()).keys() - before.keys()) == 4
    follow(page.locator(".heading").get_by_role("link", name="History"))
    expect(page.locator(".events")).to_contain_text("Made a successor.")
    expect(page.locator(".events")).to_contain_text("Retired the compile config fast")
    assert_accessible(page)


def test_meet_a_stale_edit(open_page):
    page = open_page("model/vision/change/")
    page.get_by_label("Description").fill("Mine.")
    edit_stored(Model, "vision", aliases=["theirs"])
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("changed while you were editing it")
    expect(page.get_by_role("alert")).to_be_focused()
    expect(page.get_by_label("Description")).to_have_value("Mine.")
    assert_accessible(page)
    press(page, "Save")
    saved = store.current().find(Model, "vision")
    assert (saved.description, saved.aliases) == ("Mine.", ("theirs",))


def test_edit_a_suites_blocks(open_page):
    page = open_page("suite/all/change/")

    def block(number):
        return page.get_by_role("group", name=f"Block {number}", exact=True)

    for number, model in ((2, "tag:large"), (3, "speech")):
        page.get_by_role("button", name="Add a block").press("Enter")
        expect(block(number).get_by_label("Models")).to_be_focused()
        pick(block(number).get_by_label("Models"), model[:5], model)
        pick(block(number).get_by_label("Compile configs"), "fa", "fast")
        block(number).get_by_label("Devices").click()
        page.get_by_role("option", name="server").click()
    block(3).get_by_role("button", name="Move up").press("Enter")
    expect(block(2).get_by_role("button", name="Move up")).to_be_focused()
    block(1).get_by_role("button", name="Remove", exact=True).click()
    pick(block(1).get_by_label("Models"), "vis", "vision")
    block(1).get_by_role("button", name="Remove speech").click()
    block(1).get_by_label("Inputs").fill("missing")
    press(page, "Save")
    expect(block(1)).to_contain_text("Unknown input 'missing'")
    block(1).get_by_label("Inputs").press("Backspace")
    block(1).get_by_label("Models").press("ArrowDown")
    expect(page.get_by_role("option", name="speech")).to_be_visible()
    expect(page.locator(".yield")).to_have_count(2)  # The counts have caught up with the form.
    assert_accessible(page)
    press(page, "Save")
    press(page, "Confirm and save")
    blocks = store.current().find(Suite, "all").blocks
    assert [block.models for block in blocks] == [(key("vision"),), ("tag:large",)]
    assert {block.devices for block in blocks} == {(key("server"),)}


def test_a_suites_form_that_comes_back_counts_the_blocks_as_typed(open_page):
    page = open_page("suite/all/change/")
    page.get_by_role("button", name="Add a block").click()
    page.get_by_label("Models", exact=True).last.fill("vision")
    page.get_by_label("Devices", exact=True).last.fill("nowhere")
    press(page, "Save")
    expect(page.locator("[data-blocks]")).to_contain_text("Block 2, devices")


def test_the_browsers_back_button_shows_what_would_be_sent(open_page):
    page = open_page("device/server/change/")
    pick(page.get_by_label("Backends", exact=True), "gpu", "kiln/gpu")
    press(page, "Save")
    page.go_back()
    expect(page.locator(".chip")).to_have_text(["kiln/gpu×"])
    expect(page.locator("textarea[name=backends]")).to_have_value("kiln/gpu\n")


def test_tag_everything_on_a_page(open_page):
    page = open_page("model/")
    page.get_by_label("Tick all on this page").check()
    page.get_by_label("Action on the ticked entries").select_option("Add a tag")
    page.get_by_label("Tag", exact=True).fill("nightly")
    assert_accessible(page)
    press(page, "Go")
    expect(page.locator(".messagelist")).to_contain_text("Tagged 2 models.")


def test_import_a_sheet(open_page, tmp_path):
    page = open_page("export/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Devices as CSV").click()
    assert download.value.suggested_filename == "devices.csv"

    def send(kind):
        rows = [["Racks of 2027"], ["Name", "Kind", "Timeout (minutes)"], ["Bâti", kind, 45]]
        (path := tmp_path / "racks.xlsx").write_bytes(workbook(Sheet1=rows))
        page.get_by_label("File", exact=True).set_input_files(path)
        press(page, "Preview the import")

    page = open_page("device/")
    press(page, "Import", "link")
    send("tpu")
    expect(page.get_by_role("alert")).to_contain_text("row 3, column B")
    assert_accessible(page)
    send("CPU")
    expect(page.locator(".figures .added")).to_have_text("4 runs added")
    assert not store.current().candidates(Device, "Bâti")
    press(page, "Confirm and save")
    expect(page.locator(".events")).to_contain_text("Imported racks.xlsx.")
    assert store.current().find(Device, "Bâti").timeout_minutes == 45


@pytest.mark.parametrize(
    ("role", "paths"),
    [
        ("editors", ["toolchain/kiln/change/", "rule/add/", "model/vision/variants/"]),
        ("viewers", ["suite/all/change/", "history/", "export/"]),
    ],
)
def test_the_other_pages_are_accessible(open_page, role, paths):
    for path in paths:
        assert_accessible(open_page(path, role))
