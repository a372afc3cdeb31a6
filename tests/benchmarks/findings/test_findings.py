import orjson
import pytest
from django.core.management.base import CommandError

from benchmarks.findings import findings
from tests.support.calls import call, call_json
from tests.support.catalogs import catalog_of, entry, small, stored

BLOCK = small()["suites"][0]["blocks"][0]


def with_more(**sections):
    document = small()
    for section, more in sections.items():
        document[section] = document.get(section, []) + more
    return document


def found(document):
    return [(item.code, item.name) for item in findings(catalog_of(document))]


def rule(name, match, **effect):
    return {"name": name, "match": match, "reason": "Because.", **(effect or {"skip": True})}


def test_a_sound_catalog_has_no_findings():
    assert (
        found(with_more(rules=[rule("slow", {"execution_configs": ["parallel"], "models": "asr"})]))
        == []
    )


def test_suites_and_blocks_that_yield_nothing():
    impossible = BLOCK | {"models": ["vision"], "devices": ["phone"]}
    suites = [{"name": "none", "blocks": [impossible]}, {"name": "bare"}]
    suites.append({"name": "half", "blocks": [BLOCK, impossible]})
    assert found(with_more(suites=suites)) == [
        ("empty-suite", "bare"),
        ("empty-suite", "none"),
        ("empty-block", "half"),
    ]


def test_entries_in_no_suite_or_in_no_run():
    inputs = [entry("zeros"), entry("later", reserved=True), entry("old", retired=True)]
    document = with_more(inputs=inputs, rules=[rule("broken", {"models": ["vision"]})])
    assert [item.message for item in findings(catalog_of(document))] == [
        "The model 'vision' is in a suite, but all its runs are incompatible or skipped.",
        "The input 'zeros' is in no suite.",
    ]


def test_rules_that_do_nothing():
    hidden = {"models": ["vision"], "execution_configs": ["single"]}
    rules = [
        rule("never", {"models": ["vision"], "devices": ["phone"]}),
        rule("skips", hidden),
        rule("hidden", hidden, runner="big"),
        rule("typo", {"models": ["tag:huge"]}, runner="big"),
        rule("fine", {"models": ["tag:LARGE"]}, runner="big"),
    ]
    assert found(with_more(rules=rules)) == [
        ("unknown-tag", "typo"),
        *(("unused-rule", name) for name in ("never", "typo", "hidden")),
    ]


def test_configs_that_differ_only_in_their_labels():
    twin = entry("quick", backend="kiln/cpu", flags=["-O3"], tags=["new"])
    other = entry("tuned", backend="kiln/cpu", flags=["-O3"], options={"tile": "4"})
    assert found(with_more(compile_configs=[twin, other])) == [("identical-configs", "quick")]


@pytest.mark.parametrize(
    ("command", "unset_for"),
    [
        (["run", "${device.options.arn}"], "speech fast parallel @ server"),
        (["run", "${device.options.arn?}", "${model.inputs}"], None),
        (["run", "${device.options.arn?}=${device.os}"], None),
        (["run", "${device.options.arn?}=${device.hardware}"], "speech shaders single @ phone"),
        (["${model.options.tool?}", "${device.hardware}"], None),
        (["run", "${input.source}"], "speech fast parallel @ server"),
    ],
)
def test_placeholders_that_some_run_leaves_unset(command, unset_for):
    document = small()
    document["toolchains"][0]["run"] = command
    document["devices"][1] |= {"options": {"arn": "1"}, "os": "android"}
    messages = [item.message for item in findings(catalog_of(document))]
    assert [f"unset for {unset_for!r}" in text for text in messages] == [True] * bool(unset_for)


def test_flags_count_only_for_the_runs_that_have_them():
    document = with_more(
        rules=[
            rule("fine", {"devices": ["phone"]}, extra_flags=["${device.os}"]),
            rule("wide", {"models": ["speech"]}, extra_flags=["${device.os}"]),
        ]
    )
    document["devices"][1]["os"] = "android"
    document["models"][1]["options"] = {"size": "1"}
    for config in document["compile_configs"]:
        config["flags"] = ["${model.options.size}"]
    assert sorted(found(document)) == [("unset-placeholder", "fast"), ("unset-placeholder", "wide")]


def test_exit_codes(tmp_path):
    (path := tmp_path / "c.json").write_bytes(orjson.dumps(with_more(inputs=[entry("zeros")])))
    assert call("check_catalog", path) == "unused-entry: The input 'zeros' is in no suite.\n"
    assert call("check_catalog", path, "--strict", "--ignore", "unused-entry") == ""
    with pytest.raises(CommandError) as strict:
        call("check_catalog", path, "--strict")
    path.write_bytes(orjson.dumps(with_more(inputs=[entry("zeros", colour="red")])))
    with pytest.raises(CommandError, match="colour") as invalid:
        call("check_catalog", path)
    assert (strict.value.returncode, invalid.value.returncode) == (3, 1)


def test_the_database_is_checked_by_default(db):
    stored(with_more(suites=[{"name": "bare"}]))
    assert [item["code"] for item in call_json("check_catalog")["findings"]] == ["empty-suite"]
