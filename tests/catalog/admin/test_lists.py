import pytest

from catalog import store
from catalog.core.entries import Model
from tests.support.catalogs import edit_stored, entry, generated, key, stored


def names(page):
    return page.texts("tbody th a")


@pytest.mark.parametrize("text", ["ÖLÇÜ", "straSSe", "модель", "tag:ЯРЛЫК", key("Ölçü Straße")[:8]])
def test_search_finds_names_aliases_tags_and_keys_in_any_case(visit, text):
    model = entry("Ölçü Straße", format="onnx", aliases=["МОДЕЛЬ"], tags=["ярлык"])
    stored({"models": [model]}, "other.json")
    assert names(visit("model/", q=text)) == ["Ölçü Straße"]


def test_a_few_digits_are_not_looked_for_in_uuids(visit):
    assert names(visit("model/", q=key("vision")[:3])) == []


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({}, ["speech", "vision"]),
        ({"format": "onnx"}, ["vision"]),
        ({"tags": "large"}, ["vision"]),
        ({"tags": "large", "format": "tflite"}, []),
        ({"origin": "other", "state": "all"}, ["old"]),
        ({"state": "retired"}, ["old"]),
        ({"order": "format"}, ["vision", "speech"]),
        ({"order": "-name", "p": "x"}, ["vision", "speech"]),
    ],
)
def test_filters_and_order(visit, query, found):
    stored({"models": [entry("old", format="onnx", retired=True)]}, "other.json")
    assert names(visit("model/", **query)) == found


def test_reserved_entries_can_be_told_apart(visit):
    edit_stored(Model, "vision", reserved=True)
    assert names(visit("model/", state="reserved")) == ["vision"]
    assert names(visit("model/", state="active")) == ["speech"]


def test_an_action_on_the_ticked_entries_is_previewed(visit):
    preview = visit("model/").press("Go", {"action": "retire", "entry": key("vision")})
    assert "2 runs removed" in preview.text
    page = preview.press("Confirm and save")
    assert "Retired 1 model." in page.text
    assert names(page) == ["speech"]


def test_an_action_can_cover_every_page_of_a_search(visit):
    stored({"models": generated(models=120)["models"]}, "many.json")
    visit("model/", q="model-").press("Go", {"action": "tag", "tag": "new", "_all": "on"})
    assert sum("new" in model.tags for model in store.current().all(Model)) == 120


def test_an_action_on_nothing_says_so(visit):
    assert "Tick some models first" in visit("model/").press("Go", {"action": "retire"}).text


@pytest.mark.parametrize(
    ("path", "values"),
    [
        ("models/?q=", ["*", "tag:large", "speech", "vision"]),
        ("models/?q=ASR", ["speech"]),
        ("models/?q=tag:l&only=names", ["vision"]),
        ("models/?only=tags", ["large"]),
        ("terms/?scope=device_kind&only=names", ["cpu", "gpu"]),
        ("backends/?only=names&q=g", ["kiln/gpu"]),
    ],
)
def test_suggestions(visit, client_with_role, path, values):
    reply = client_with_role("viewers").get(f"/admin/catalog/suggestions/{path}").json()
    assert [result["value"] for result in reply["results"]] == values


def test_a_list_leads_to_the_history_and_import_of_its_kind(visit):
    links = {link.text: link["href"] for link in visit("device/").html.select(".tools a")}
    assert links["History"] == "/admin/catalog/history/?kind=devices"
    assert links["Import"] == "/admin/catalog/import/?kind=devices"
