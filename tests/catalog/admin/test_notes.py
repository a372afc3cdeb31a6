from tests.support.catalogs import stored


def test_an_edit_that_leaves_a_selector_without_entries_is_previewed(visit):
    rule = {"name": "r", "match": {"models": ["tag:large"]}, "runner": "big", "reason": "x"}
    stored({"name": "rules", "rules": [rule]})
    preview = visit("model/vision/change/").press("Save", {"tags": ""})
    assert "The rule 'r' selects 'tag:large', which no model has." in preview.text
