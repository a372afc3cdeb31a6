import pytest

from catalog.editing import history
from tests.support.catalogs import key, small, stored


@pytest.fixture(autouse=True)
def _catalog(api):
    stored(small())


def run_ids(api):
    return {run["id"] for run in api.get("matrix/").json()["results"]}


def test_history_says_who_changed_what_and_why(api):
    api.patch("compile-configs/fast/?note=Too slow.", {"flags": ["-O2"]})
    edit, creation = api.get("history/compile-configs/fast/").json()["results"]
    assert (edit["actor"], edit["via"], edit["note"]) == ("token checked", "api", "Too slow.")
    assert edit["fields"] == {"flags": {"from": ["-O3"], "to": ["-O2"]}}
    assert (creation["action"], creation["via"]) == ("created", "command")
    assert api.get("history/?page_size=1").json()["results"] == [edit]


def test_history_can_spell_a_write_that_lands_while_it_is_read(api, monkeypatch):
    def changes_after_a_write(*arguments, changes=history.changes):
        stored({"toolchains": [{"name": "t"}], "backends": [{"toolchain": "t", "name": "late"}]})
        return changes(*arguments)

    monkeypatch.setattr(history, "changes", changes_after_a_write)
    assert api.get("history/").json()["results"][0]["name"] == "t/late"


def test_an_earlier_version_is_restored(api):
    api.patch("compile-configs/fast/", {"flags": ["-O2"], "name": "slow"})
    preview = api.post("restore/compile-configs/slow/?dry_run=true", {"revision": 1}).json()
    assert preview["runs"]["redefined"] == 4
    restored = api.post("restore/compile-configs/slow/", {"revision": 1}).json()
    assert (restored["name"], restored["flags"]) == ("fast", ["-O3"])
    assert api.get("history/").json()["results"][0]["note"] == "Restored revision 1."
    future = api.post("restore/compile-configs/fast/", {"revision": 4})
    assert future.json()["detail"] == "There is no revision 4. The newest is 3."


def test_a_successor_starts_new_series(api):
    before = run_ids(api)
    preview = api.post("successors/devices/phone/?dry_run=true", {"os": "android"}).json()
    assert (preview["runs"], run_ids(api)) == ({"added": 1, "removed": 1, "redefined": 0}, before)
    heir = api.post("successors/devices/phone/", {"os": "android"})
    assert (heir.status_code, heir.json()["replaces"]) == (201, key("phone"))
    assert api.get("devices/phone/").json() == heir.json()
    assert len(run_ids(api) ^ before) == 2
    events = api.get("history/devices/phone/").json()["results"]
    assert {event["id"] for event in events} == {key("phone"), heir.json()["id"]}


def test_history_says_what_was_done_beside_the_user_s_note(api):
    api.post("successors/devices/phone/?note=New+ROM", {"os": "android"})
    assert api.get("history/").json()["results"][0]["note"] == "Made a successor. New ROM"


def test_variants_get_suffixed_keys(api):
    body = {
        "values": [2, "4", 0.5],
        "suffix": "threads",
        "changes": {"flags": ["--threads={value}"]},
    }
    variants = api.post("variants/execution-configs/single/", body).json()
    assert [(variant["key"], variant["flags"]) for variant in variants] == [
        (f"{key('single')}-threads-{n}", [f"--threads={n}"]) for n in (2, 4, 0.5)
    ]


@pytest.mark.parametrize(
    ("address", "body", "status"),
    [
        ("restore/models/vision/", {"revision": 10**18}, 400),
        ("restore/models/vision/", {"version": 1}, 400),
        ("restore/modles/vision/", {"revision": 1}, 404),
        ("successors/suites/all/", {}, 400),
        ("successors/models/nothing/", {}, 404),
        ("successors/models/vision/", [], 400),
        ("variants/models/vision/", {"values": []}, 400),
        ("variants/models/vision/", {"values": ["a\0"]}, 400),
    ],
)
def test_a_bad_request_is_refused(api, address, body, status):
    assert api.post(address, body).status_code == status


@pytest.mark.parametrize(
    ("action", "body"),
    [("restore", {"revision": 1}), ("successors", {}), ("variants", {"values": [1]})],
)
def test_each_action_honours_if_match(api, action, body):
    response = api.post(f"{action}/models/vision/", body, headers={"If-Match": '"stale"'})
    assert response.status_code == 412
