from itertools import permutations

import pytest

from catalog.core.documents import to_document
from catalog.core.entries import Model, Rule, Suite
from catalog.core.problems import InvalidError
from catalog.files.writing import catalog_document
from tests.support.catalogs import catalog_of, edit_stored, edited, entry, small, stored


def selecting(tag, **fields):
    document = small()
    document["models"][1] |= fields
    document["suites"][0]["blocks"][0]["models"] = [tag]
    return document


@pytest.mark.parametrize("typo", ["larg", "lagre", "Largee", "lurge", "lar-ge"])
def test_a_slip_from_a_tag_is_refused(typo):
    with pytest.raises(InvalidError, match=rf"Did you mean 'large'\?.*write 'tag:{typo}\?'"):
        catalog_of(selecting(f"tag:{typo}"))


@pytest.mark.parametrize(
    "pair",
    [
        *("fp16 bf16", "int8 uint8", "float16 bfloat16", "cpu npu", "nchw nhwc", "text test"),
        *("a100 h100", "rack-a rack-b", "yolov8n yolov8s", "v1.10 v11.0", "c c++"),
    ],
)
def test_a_tag_s_sibling_is_no_slip(pair):
    for held, typed in permutations(pair.split()):
        catalog = catalog_of(selecting(f"tag:{typed}", tags=[held]))
        assert catalog.find(Suite, "all").blocks[0].models == (f"tag:{typed}",)


def test_a_slip_is_refused_in_a_rule_and_among_an_axis_s_values():
    axis = {"name": "cache", "position": 4, "default": "warm"}
    axis["values"] = [entry("cold", tags=["slow"])]
    match = {"models": ["tag:larg"], "axes": {"cache": ["tag:slwo"]}}
    rule = {"name": "r", "match": match, "skip": True, "reason": "x"}
    with pytest.raises(InvalidError, match=r"(?s)mean 'large'.*mean 'slow'"):
        catalog_of(small() | {"axes": [axis], "rules": [rule]})


@pytest.mark.parametrize(
    ("typed", "held"),
    [
        *(("tag:larg?", "tag:larg"), ("tag:why??", "tag:why?")),
        *((tag, tag) for tag in ("tag:int4", "tag:probed", "tag:LARGE")),
    ],
)
def test_a_tag_that_is_meant_is_kept_and_written_as_typed(typed, held):
    catalog = catalog_of(selecting(typed, tags=["int8"]))
    suite = catalog.find(Suite, "all")
    assert suite.blocks[0].models == (held,)
    assert to_document(suite, catalog)["blocks"][0]["models"] == [typed]


@pytest.mark.parametrize("change", [{"tags": []}, {"retired": True}])
def test_an_export_reads_back_after_a_tag_lost_its_last_entry(change):
    catalog = edited(catalog_of(selecting("tag:larger", tags=["larger"])), Model, "asr", **change)
    assert catalog_of(catalog_document(catalog)).find(Suite, "all").blocks[0].models == (
        "tag:larger",
    )


def test_a_file_can_take_a_tag_from_its_last_entry_and_hears_of_it_once(db):
    assert stored(selecting("tag:larger", tags=["larger"])).notes == []
    assert stored(selecting("tag:larger")).notes == [
        "The suite 'all' selects 'tag:larger', which no model has. "
        "Did you mean 'large'? Valid: large."
    ]
    assert stored(selecting("tag:larger")).notes == []
    assert edit_stored(Model, "speech", entry="other").notes == []


def test_a_list_filtered_by_an_unknown_tag_is_an_error(read_api):
    stored(small())
    reply = read_api.get("/api/v1/models/?tag=larg")
    assert (reply.status_code, "Did you mean 'large'" in reply.json()["detail"]) == (400, True)


def test_the_api_refuses_a_slip_and_notes_a_new_tag(write_api):
    stored(small())

    def add_rule(tag):
        rule = {"name": "r", "match": {"models": [tag]}, "skip": True, "reason": "x"}
        return write_api.post("/api/v1/rules/", rule)

    assert add_rule("tag:larg").json()["problems"][0]["field"] == "match.models[0]"
    assert "rule 'r' selects 'tag:huge', which no model" in add_rule("tag:huge")["Benchgrid-Note"]
    edit_stored(Rule, "r", match={"models": ["tag:large"]})
    assert "'tag:large'" in write_api.delete("/api/v1/models/vision/")["Benchgrid-Note"]
