import random

import orjson
import pytest

from benchmarks.diffs.report import Diff
from benchmarks.diffs.sides import compared_matrices
from benchmarks.diffs.wording import as_markdown, as_text
from benchmarks.exports.lines import records
from benchmarks.markup import COMMENT_BYTES
from benchmarks.matrix import matrix_of
from benchmarks.matrix.changes.comparison import Comparison
from benchmarks.matrix.changes.runs import departures, since
from catalog.core.entries import (
    CompileConfig,
    Device,
    Model,
    OpCapability,
    Rule,
    Suite,
    Term,
    Toolchain,
)
from catalog.core.problems import NotFoundError
from tests.support.catalogs import added, catalog_of, edited, entry, generated, runs_of, small
from tests.support.random_catalogs import random_document


def diff_of(old, new, **filters):
    return Diff("old", "new", *compared_matrices(old, new, filters))


def causes(old, new, **filters):
    """Each cause in short, with its numbers of added, removed and changed runs."""
    return {
        " & ".join(" ".join((e["action"], e["name"], *e["fields"])) for e in cause["edits"]): tuple(
            cause["counts"].values()
        )
        for cause in diff_of(old, new, **filters).summary["causes"]
    }


def mutate(document, rng):
    def one(section):
        return rng.choice(document[section])

    rng.choice(
        [
            lambda: one("models").update(source="other.onnx"),
            lambda: one("models").update(entry="other"),
            lambda: one("models").update(tags=[f"group-{rng.randrange(4)}"]),
            lambda: one("models").update(retired=True),
            lambda: one("models").update(description="Harmless."),
            lambda: document["models"].append(entry(f"new-{rng.random()}", format="onnx")),
            lambda: one("compile_configs").update(flags=["-O1", "${model.name}"]),
            lambda: one("compile_configs").update(architectures=["arm"]),
            lambda: one("execution_configs").update(flags=["--on=${device.kind.printed_as}"]),
            lambda: one("execution_configs").update(flags=["${device.runner}", "${model.tags}"]),
            lambda: one("devices").update(os="linux"),
            lambda: one("devices").update(runner="elsewhere"),
            lambda: one("devices").update(retired=True),
            lambda: one("rules").update(skip=True),
            lambda: one("rules").update(retired=True),
            lambda: one("rules").update(extra_flags=["--new"], priority=rng.randrange(3)),
            lambda: one("rules").update(match={"devices": [one("devices")["name"]]}),
            lambda: one("rules").update(runner="pool-1", priority=5),
            lambda: one("suites").update(retired=True),
            lambda: one("suites")["blocks"][0].update(models=[f"tag:set-{rng.randrange(4)}"]),
            lambda: one("suites")["blocks"][0].update(devices=[one("devices")["name"]]),
            lambda: one("toolchains").update(version="2"),
            lambda: one("op_capabilities").update(retired=True),
            lambda: document["terms"][2].update(printed_as=f"CPU{rng.random()}"),
        ]
    )()


@pytest.mark.parametrize("seed", range(80))
def test_a_few_edits_give_the_diff_that_comparing_every_run_does(seed):
    rng = random.Random(seed)
    document = generated(5, 3, 2, 3, blocks=3, rules=4, ops=2, seed=seed)
    for _ in range(rng.randrange(3)):
        mutate(document, rng)
    old = catalog_of(document)
    for _ in range(rng.randint(1, 3)):
        mutate(document, rng)
    check_against_every_run(*rng.sample([old, catalog_of(document)], 2))


@pytest.mark.parametrize("seed", range(80))
def test_so_does_a_section_that_is_swapped_for_another(seed):
    document, other = random_document(seed), random_document(seed + 1000)
    section = list(document)[seed % len(document)]
    check_against_every_run(catalog_of(document), catalog_of(document | {section: other[section]}))


@pytest.mark.parametrize("seed", range(40))
def test_so_does_one_edit_to_a_rule_or_a_suite_under_a_filter_that_it_decides(seed):
    rng = random.Random(seed)
    document = generated(5, 3, 2, 3, blocks=3, rules=6, seed=seed)
    old = catalog_of(document)
    other = generated(5, 3, 2, 3, blocks=3, rules=6, seed=seed + 1000)
    section, filters = [("rules", {"runner": ["pool-1"]}), ("suites", {"suite": ["suite-1"]})][
        seed % 2
    ]
    position = rng.randrange(6) if section == "rules" else 2
    document[section][position] = other[section][position]
    sides = compared_matrices(old, catalog_of(document), filters)
    was, now = ({run["id"] for run in records(side)} for side in sides)
    found = orjson.loads(b"".join(Diff("old", "new", *sides).written("json")))
    assert (set(found["added"]), set(found["removed"])) == (now - was, was - now)


def test_an_edit_to_a_rule_is_compared_only_where_the_rule_matches():
    old = catalog_of(generated(40, 2, 1, 2))
    rule = {"name": "tune", "reason": "Slow.", "match": {"models": ["tag:group-3"]}}
    for effect, sources in (({"extra_flags": ["-x"]}, 2), ({"timeout_minutes": 5}, 0)):
        new = added(old, Rule, **rule, **effect)
        assert len(Comparison(matrix_of(old), matrix_of(new)).identities) == sources


def check_against_every_run(old, new):
    was, now = runs_of(old), runs_of(new)
    changed = [i for i in now if i in was and was[i]["fingerprint"] != now[i]["fingerprint"]]

    found = orjson.loads(b"".join(diff_of(old, new).written("json")))

    assert sorted(found["added"]) == sorted(now.keys() - was.keys())
    assert sorted(found["removed"]) == sorted(was.keys() - now.keys())
    assert sorted(found["changed"]) == sorted(changed)
    assert found["counts"] == {verdict: len(found[verdict]) for verdict in found["counts"]}
    assert all(cause["edits"] for cause in found["causes"])
    departed = [i for source, stretch in departures(old, new) for i in stretch.ids(source)[1]]
    assert sorted(map(bytes.decode, departed)) == sorted(found["removed"])
    assert list(records(since(matrix_of(new), old))) == [
        run for run_id, run in now.items() if run_id not in was or run_id in changed
    ]


@pytest.fixture(scope="module")
def old():
    return catalog_of(small())


def test_a_cause_names_only_the_edits_and_fields_that_matter(old):
    new = edited(old, CompileConfig, "shaders", flags=["-g"], description="Debug.")
    new = edited(new, Device, "phone", runner="elsewhere")
    new = edited(new, Model, "vision", entry="run", tags=[])
    assert causes(old, new) == {
        "changed shaders flags": (0, 0, 1),
        "changed vision entry": (0, 0, 2),
    }


def test_runs_that_come_and_go_name_what_let_them(old):
    skipping = added(old, Rule, name="slow", match={"models": ["tag:large"]}, skip=True, reason="x")
    assert causes(old, skipping) == {"created slow": (0, 2, 0)}
    assert causes(skipping, old) == {"removed slow": (2, 0, 0)}
    assert causes(skipping, edited(skipping, Model, "vision", tags=[])) == {
        "changed vision tags": (2, 0, 0)
    }
    assert causes(old, edited(old, Device, "phone", retired=True)) == {"retired phone": (0, 1, 0)}
    assert causes(old, edited(old, Model, "vision", format="tflite")) == {
        "changed vision format": (1, 0, 0)
    }
    block = small()["suites"][0]["blocks"][0] | {"devices": ["server"]}
    assert causes(old, edited(old, Suite, "all", blocks=[block])) == {
        "changed all blocks": (0, 1, 0)
    }


def test_an_op_table_is_blamed_only_for_the_runs_that_it_let_in():
    document = small()
    document["backends"][0]["op_version"] = "1"
    document["op_capabilities"] = [{"backend": "kiln/cpu", "version": "1", "op": "Add"}]
    document["models"][0]["ops"] = ["Add", "Erf"]
    block = document["suites"][0]["blocks"][0]
    document["suites"].append({"name": "quick", "blocks": [block | {"models": ["vision"]}]})
    old = catalog_of(document)
    new = added(old, OpCapability, backend="kiln/cpu", version="1", op="Erf")
    assert causes(old, edited(new, Suite, "quick", blocks=[block]), suite=["quick"]) == {
        "changed quick blocks": (3, 0, 0),
        "created kiln/cpu/1/Erf": (2, 0, 0),
    }


def test_runs_that_join_a_runner_name_the_rule_that_sends_them(old):
    rule = {"name": "r", "match": {"devices": ["phone"]}, "runner": "farm", "reason": "x"}
    ruled = added(old, Rule, **rule)
    moved = edited(ruled, Rule, "r", match={"models": ["speech"]})
    assert causes(ruled, moved, runner=["farm"]) == {"changed r match": (2, 0, 0)}


def test_a_rule_or_a_term_can_redefine_runs(old):
    flagged = added(old, Rule, name="r", match={"devices": ["phone"]}, extra_flags="-x", reason="x")
    assert causes(old, flagged) == {"created r": (0, 0, 1)}
    reading = edited(old, Toolchain, "kiln", run=["run", "${device.kind.printed_as}"])
    assert causes(reading, edited(reading, Term, "gpu", printed_as="GPU")) == {
        "changed device_kind/gpu printed_as": (0, 0, 1)
    }


def test_filters_take_names_that_only_one_side_knows(old):
    new = added(edited(old, Model, "vision", name="sight"), Model, name="text", format="onnx")
    assert causes(old, new, model=["text"]) == {"created text": (2, 0, 0)}
    assert causes(old, new, model=["vision"]) == causes(old, new, device=["phone"]) == {}
    run_id = next(iter(runs_of(new).keys() - runs_of(old).keys()))
    assert causes(new, old, run=[run_id[:10]]) == {"removed text": (0, 1, 0)}
    with pytest.raises(NotFoundError, match="Did you mean 'text'"):
        causes(old, new, model=["texts"])


def test_text_shows_the_part_of_a_field_that_changed(old):
    new = edited(old, CompileConfig, "fast", flags=["-O3", "--unroll"], options={"tile": "4"})
    lines = as_text(diff_of(old, new).summary).splitlines()
    assert lines[:5] == [
        "Runs from old to new: 0 added, 0 removed, 4 changed",
        "",
        "Changed compile config fast: 4 changed",
        "  options.tile: nothing → 4",
        "  flags: gains --unroll",
    ]


def test_users_text_stays_text_in_markdown(old):
    new = edited(old, Model, "vision", name="a``b\n# @team <img src=x>", source="[x](y)")
    markdown = as_markdown(diff_of(old, new).summary)
    assert r"Changed model ``` a``b\n# @team <img src=x> ```: **2 changed**" in markdown
    assert "- `source`: `vision.onnx` → `[x](y)`" in markdown


def test_markdown_fits_a_comment_and_accounts_for_what_it_leaves_out():
    document = generated(400, 1, 1, 2)
    old = catalog_of(document)
    for model in document["models"]:
        model["source"] = "模" * 4000
    markdown = as_markdown(diff_of(old, catalog_of(document)).summary)
    left_out = 400 - markdown.count("Changed model")
    assert COMMENT_BYTES * 0.9 < len(markdown.encode()) <= COMMENT_BYTES
    assert markdown.endswith(f"… and {left_out} more causes, of {left_out * 2} runs.\n")
