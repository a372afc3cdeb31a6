"""The workbench in a real browser."""

import pytest
from playwright.sync_api import expect

from benchmarks.snapshots.past import take
from catalog.core.entries import CompileConfig, Model
from tests.support.accessibility import assert_accessible
from tests.support.browser import follow, press, send_key
from tests.support.catalogs import edit_stored, small, stored

RUN = "vision fast single @ server"


@pytest.fixture
def open_page(log_in, ids):
    def open_page(path):
        page = log_in("editors")
        page.goto(f"{page.site}/admin/{path}")
        return page

    return open_page


def row(page, model):
    return page.get_by_role("row").filter(has_text=model).locator("td a")


def test_add_a_device_and_see_its_runs_appear(open_page):
    page = open_page("matrix/")
    expect(page.locator("h1")).to_have_text("Matrix 5 runs")
    page.locator(".site-menu summary").click()
    press(page, "Devices", "link")
    press(page, "Add device", "link")
    page.get_by_label("Name", exact=True).fill("rack")
    page.get_by_label("Kind", exact=True).fill("cpu")
    press(page, "Save and continue editing")
    press(page, "Confirm and save")
    press(page, "Show in the matrix", "link")
    expect(page.get_by_role("columnheader")).to_have_text(["rack"])
    press(page, "Clear filters", "link")
    expect(page.locator("h1")).to_have_text("Matrix 9 runs")
    expect(row(page, "vision").nth(1)).to_have_accessible_name("2 no result yet")


def test_find_a_run_by_a_prefix_of_its_id_and_copy_its_command(open_page, ids, measure):
    measure(RUN, 1, 5)
    measure(RUN, 2, None)
    page = open_page("")
    assert_accessible(page)
    page.keyboard.press("/")
    page.keyboard.type(ids[RUN][:6])
    send_key(page, "Enter")
    expect(page.locator("h1")).to_have_text(RUN)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    (button := page.get_by_label("Copy the commands to run")).click()
    expect(button).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("kiln-run")
    assert_accessible(page)


def test_learn_by_keyboard_why_a_cell_is_empty(open_page):
    page = open_page("matrix/")
    page.get_by_role("button", name="Filter").focus()
    for key in ("Tab", "ArrowRight", "ArrowDown", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_accessible_name("incompatible")
    send_key(page, "Enter")
    expect(page.locator(".reasons")).to_contain_text("kiln/gpu reads tflite, not onnx.")
    assert_accessible(page)


def test_taking_a_suggestion_filters_the_matrix(open_page):
    page = open_page("matrix/")
    page.get_by_role("combobox", name="Device").fill("pho")
    follow(page.get_by_role("option", name="phone"))
    expect(page.get_by_role("columnheader")).to_have_text(["phone"])


def test_skip_a_cell(open_page, measure):
    measure("speech fast single @ server", 1, 5)
    measure("speech shaders single @ phone", 1, None)
    page = open_page("matrix/")
    follow(row(page, "vision").last)
    press(page, "Skip this cell", "link")
    page.get_by_label("Reason").fill("It runs out of memory.")
    page.get_by_label("Link").fill("https://bugs.example/7")
    press(page, "Review and skip")
    expect(page.locator(".figures .removed")).to_have_text("2 runs removed")
    press(page, "Confirm and save")
    expect(page.locator(".reasons")).to_contain_text("It runs out of memory.")
    follow(page.locator(".site-menu").get_by_role("link", name="Matrix"))
    expect(page.locator("td.skipped")).to_have_count(1)
    expect(page.locator(".footnotes")).to_contain_text("memory. https://bugs.example/7")
    page.locator(".tools summary").click()
    assert_accessible(page)


def test_take_two_snapshots_and_diff_them(open_page):
    page = open_page("snapshots/")
    for name in ("before", "after"):
        page.get_by_label("Name").fill(name)
        press(page, "Take the snapshot")
        edit_stored(CompileConfig, "fast", flags=["-O2"])
    page.get_by_label("From", exact=True).select_option("before")
    page.get_by_label("To", exact=True).select_option("after")
    press(page, "Compare")
    expect(page.locator(".figures .redefined")).to_have_text("4 runs redefined")
    expect(page.locator("ins")).to_have_text("-O2")
    assert_accessible(page)


def test_a_new_suites_form_counts_as_it_is_typed(open_page):
    page = open_page("catalog/suite/add/")
    for label, text in (("Models", "*"), ("Compile configs", "shaders"), ("Devices", "phone")):
        page.get_by_role("combobox", name=label).fill(text)
        page.get_by_role("combobox", name=label).press("Enter")
    expect(page.locator(".yield h3")).to_have_text("Block 1: 1 run")
    expect(page.locator(".dropped")).to_contain_text("vision: kiln/gpu reads tflite, not onnx.")


def test_the_other_pages_are_accessible(open_page, measure):
    document = small()
    document["backends"][0] |= {"op_version": "1", "fallback": True}
    stored(document | {"op_capabilities": [{"backend": "kiln/cpu", "version": "1", "op": "Add"}]})
    edit_stored(Model, "vision", ops={"Add": 1, "Erf": 1})
    take("v1", "tester")
    measure(RUN, 1, 5)
    for path in ("ops/", "coverage/", "snapshots/", "results/vision/", "runs/", "find/?q=gpu"):
        assert_accessible(open_page(path))
