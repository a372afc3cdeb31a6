"""Two real servers on one database."""

import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.catalogs import generated
from tests.support.serving import Api


@pytest.fixture(scope="module")
def cluster(new_site):
    site = new_site()
    site.run("init", "--empty")
    headers = site.token()
    site.apis = [Api(site.serve().url, headers) for _ in range(2)]
    assert site.apis[0].upload(edition(0)).ok
    yield site
    site.close()


def edition(number):
    """Its number shows in three kinds, and so three tables, that every run is made from."""
    document = generated(models=20, compile_configs=2, execution_configs=2, devices=2)
    for model in document["models"]:
        model["entry"] = f"edition-{number}"
    for config in document["compile_configs"]:
        config["flags"] = [f"--edition={number}"]
    for device in document["devices"]:
        device["runner"] = f"edition-{number}"
    return document


def editions_in(api):
    runs = [json.loads(line) for line in api.get("exports/jsonl/").text.splitlines()]
    assert len(runs) == 160
    marks = {mark for run in runs for mark in (run["runner"], run["run"][2], run["compile"][2])}
    return {int(mark.replace("=", "-").rpartition("-")[2]) for mark in marks}


def at_once(clients, work):
    start = threading.Barrier(clients)

    def client(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(client, range(clients)))


def test_eight_clients_that_each_edit_one_entry_a_hundred_times_lose_nothing(cluster):
    route, term = "terms/tally/", {"vocabulary": "test", "name": "tally", "printed_as": "0"}
    assert cluster.apis[0].send("POST", "terms/", json=term).ok

    def add_a_hundred(number):
        api, statuses = cluster.apis[number % 2], []
        while statuses.count(200) < 100:
            read = api.get(route)
            edit = {"printed_as": str(int(read.json()["printed_as"]) + 1)}
            reply = api.send("PATCH", route, {"If-Match": read.headers["ETag"]}, json=edit)
            assert reply.status_code in (200, 412), reply.text
            statuses.append(reply.status_code)
            if reply.status_code == 412:
                time.sleep(random.uniform(0, 0.2))
        return statuses.count(412)

    assert sum(at_once(8, add_a_hundred)) > 0
    assert cluster.apis[1].get(route).json()["printed_as"] == "800"
    assert cluster.apis[1].get(f"history/{route}").json()["count"] == 801


@pytest.mark.parametrize(("route", "refusal"), [("inputs/", 400), ("snapshots/", 409)])
def test_of_two_that_create_one_name_one_is_told_why_not(cluster, route, refusal):
    for attempt in range(10):
        names = [f"twin-{attempt}", f"TWIN-{attempt}"]

        def create(number, names=names):
            return cluster.apis[number].send("POST", route, json={"name": names[number]})

        won, lost = sorted(at_once(2, create), key=lambda reply: reply.status_code)
        assert (won.status_code, lost.status_code) == (201, refusal)
        assert names[0] in lost.json()["detail"].lower()


def test_results_that_two_machines_send_at_once_are_stored_once(cluster):
    runs = cluster.apis[0].get("matrix/").json()["results"]
    body = {"commit": "abc", "results": [{"id": run["id"], "status": "failed"} for run in runs]}
    replies = at_once(4, lambda n: cluster.apis[n % 2].send("POST", "results/", json=body))
    assert sorted(reply.json()["recorded"] for reply in replies) == [0, 0, 0, 100]


def test_an_export_during_imports_shows_one_edition(cluster):
    writer, reader = cluster.apis
    seen = []

    def import_editions():
        for number in range(1000, 2000):
            assert writer.upload(edition(number)).ok
            if len(set().union(*seen.copy())) >= 20:
                return
        pytest.fail("The exports never showed 20 editions.")

    with ThreadPoolExecutor(1) as pool:
        imports = pool.submit(import_editions)
        while not imports.done():
            seen.append(editions_in(reader))
    imports.result()
    assert {len(editions) for editions in seen} == {1}


def test_no_server_is_stale_after_a_write_through_the_other_or_by_a_command(cluster):
    for number in range(100, 110):
        assert cluster.apis[number % 2].upload(edition(number)).ok
        assert [editions_in(api) for api in cluster.apis] == [{number}, {number}]

    etag = cluster.apis[0].get("exports/jsonl/").headers["ETag"]
    (cluster.folder / "test.json").write_text(json.dumps(edition(200)))
    cluster.run("backup", "before.gz")
    cluster.run("import_catalog", "test.json")
    assert [editions_in(api) for api in cluster.apis] == [{200}, {200}]
    assert cluster.apis[1].send("GET", "exports/jsonl/", {"If-None-Match": etag}).status_code == 200

    cluster.run("restore", "before.gz", "--force")
    assert cluster.apis[0].upload(edition(201)).ok  # Under the revision number that 200 had.
    assert [editions_in(api) for api in cluster.apis] == [{201}, {201}]
