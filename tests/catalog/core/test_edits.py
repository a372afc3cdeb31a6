import pytest

from catalog.core.documents import Draft, to_document
from catalog.core.edits import apply
from catalog.core.entries import (
    Axis,
    AxisValue,
    Backend,
    CompileConfig,
    Device,
    ExecutionConfig,
    ImportConfig,
    Model,
    Rule,
    Suite,
    Term,
    Toolchain,
)
from catalog.core.problems import InvalidError, NotFoundError
from tests.support.catalogs import added, catalog_of, edited, key, runs_of, small

UUID = "5b0e6c1e-8f0b-4d53-9a57-0c1f6f3b2a11"


@pytest.fixture(scope="module")
def catalog():
    cache = {"name": "cache", "position": 4, "default": "warm", "values": [{"name": "cold"}]}
    return added(catalog_of(small()), Axis, **cache)


def test_a_variant_s_uuid_is_lowered_and_its_primary_key_derived(catalog):
    def variant():
        fields = {"key": f"{UUID.upper()}-MODEL_X-fp32", "name": "v", "format": "onnx"}
        return added(catalog, Model, **fields).find(Model, "v")

    assert variant().key == f"{UUID}-MODEL_X-fp32"
    assert variant().id == variant().id != UUID


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        (Model, {"name": "m"}, "format: is required"),
        (Model, {"name": "m", "format": "onx"}, "Unknown format 'onx'. Did you mean 'onnx'"),
        (Model, {"name": "ASR", "format": "onnx"}, "'ASR' already names the model 'speech'"),
        (Model, {"name": "m", "format": "onnx", "key": key("vision")}, "never reused"),
        (Model, {"name": "m", "format": "onnx", "key": key("phone")}, "key of the device 'phone'"),
        (Model, {"name": "m", "format": "onnx", "key": f"{UUID}-a:1-b"}, "is not a key"),
        (Model, {"name": "m", "format": "onnx", "key": f"{UUID}-a b"}, "is not a key"),
        (Model, {"name": "m", "format": "onnx", "sorce": "x"}, "Did you mean 'source'"),
        (Model, {"name": "m", "format": "onnx", "tags": "a, b"}, "expected a list"),
        (Model, {"name": "tag:m", "format": "onnx"}, "would read as a selector"),
        (Model, {"name": "a\0b", "format": "onnx"}, r"U\+0000"),
        (Model, {"name": "a\ud800", "format": "onnx"}, r"U\+D800"),
        (Model, {"name": "m" * 256, "format": "onnx"}, "the limit is 255"),
        (Device, {"name": "d", "kind": "cpu", "timeout_minutes": "1.000"}, "a whole number"),
        (Device, {"name": "d", "kind": "cpu", "timeout_minutes": "4.55E+01"}, "a whole number"),
        (Device, {"name": "d", "kind": "cpu", "timeout_minutes": "1.23E+03"}, "been rounded"),
        (Device, {"name": "d", "kind": "cpu", "replaces": UUID}, "replaces: no device has the key"),
        (Device, {"name": "d", "kind": "onnx"}, "Unknown device kind"),
        (Device, {"name": "d", "kind": "npu"}, "terms, with the vocabulary device_kind"),
        (Device, {"name": "d", "kind": "cpu", "remarks": "x"}, "unknown field.*description"),
        (Toolchain, {"name": "t", "version": 1.10}, "is the number 1.1. Put quotes"),
        (Toolchain, {"name": "t", "run": ["--f=${model.entry"]}, "model.entry lacks its closing"),
        (Suite, {"name": "s", "blocks": [{"models": "large", "devices": "*"}]}, "'tag:large'"),
        (Suite, {"name": "s", "blocks": {"models": "*", "devices": "*"}}, "'-' before each"),
        (Toolchain, {"name": "t", "run": "go --fast"}, "no shell splits"),
        (Toolchain, {"name": "t", "run": ["${model.entyr}"]}, "Did you mean 'entry'"),
        (Toolchain, {"name": "t", "run": ["${Model.entry}"]}, "is unknown"),
        (Toolchain, {"name": "t", "compile": ["${device.name}"]}, "not known at this stage"),
        (Toolchain, {"name": "t", "run": {"files": {"a/../../b": "x"}}}, "without '..'"),
        (ImportConfig, {"name": "i", "format": "onnx", "flags": ["${compile.name}"]}, "this stage"),
        (ExecutionConfig, {"name": "e", "flags": ["${execution.flags}"]}, "gives flags"),
        (Axis, {"name": "a", "position": 3, "default": "x"}, "least allowed is 4"),
        (Axis, {"name": "a", "position": 4, "default": "x"}, "belongs to the axis 'cache'"),
        (AxisValue, {"axis": "cache", "name": "Warm"}, "is the axis's default"),
        (Suite, {"name": "s", "blocks": [{"models": ["*"]}]}, r"blocks\[0\].devices: is required"),
        (Rule, {"name": "r", "skip": True}, "reason: is required"),
        (Rule, {"name": "r", "reason": "x"}, "must skip, or set"),
        (Rule, {"name": "r", "reason": "x", "skip": True, "link": "javascript:x"}, "https URL"),
    ],
)
def test_a_bad_entry_is_refused_with_its_field_and_cause(catalog, kind, fields, message):
    with pytest.raises(InvalidError, match=message) as refusal:
        added(catalog, kind, **fields)
    assert len(refusal.value.problems) == 1


@pytest.mark.parametrize(
    ("kind", "name", "fields"),
    [
        (Model, "vision", {"key": UUID}),
        (Axis, "cache", {"position": 5}),
        (Axis, "cache", {"default": "cold"}),
        (Term, "onnx", {"vocabulary": "other"}),
    ],
)
def test_what_ids_depend_on_never_changes(catalog, kind, name, fields):
    with pytest.raises(InvalidError, match="never changes"):
        edited(catalog, kind, name, **fields)


@pytest.mark.parametrize("typed", [45, 45.0, " 45 ", "45,00", "4.5E+01", "4,50E+01", "4.5e1"])
def test_a_whole_number_may_be_written_as_a_spreadsheet_does(catalog, typed):
    catalog = edited(catalog, Device, "phone", timeout_minutes=typed)
    assert catalog.find(Device, "phone").timeout_minutes == 45


def test_a_rule_matches_an_option_that_both_give_as_a_number(catalog):
    catalog = edited(catalog, CompileConfig, "fast", options={"sparsity": 0.5})
    match = {"options": {"sparsity": [0.5]}}
    catalog = added(catalog, Rule, name="r", match=match, reason="x", timeout_minutes=7)
    slowed = [run for run in runs_of(catalog).values() if run["timeout_minutes"] == 7]
    assert {run["compile_config"] for run in slowed} == {"fast"}


def test_names_match_in_any_case_and_script(catalog):
    catalog = added(catalog, Model, name="Straße/Ω+[1]", format="ONNX")
    assert catalog.find(Model, "STRASSE/ω+[1]").name == "Straße/Ω+[1]"


def test_a_pasted_no_break_space_is_a_space_in_a_name(catalog):
    pasted = "Pixel\N{NO-BREAK SPACE}8"
    assert added(catalog, Device, name=pasted, kind="cpu").find(Device, pasted).name == "Pixel 8"


def test_a_backend_s_name_is_unique_only_within_its_toolchain(catalog):
    catalog = added(added(catalog, Toolchain, name="a/b"), Backend, toolchain="a/b", name="cpu")
    assert catalog.find(Backend, "A/B/CPU").toolchain == catalog.find(Toolchain, "a/b").id
    assert catalog.find(Backend, "gpu").name == "gpu"
    with pytest.raises(NotFoundError, match="more than one backend: a/b/cpu, kiln/cpu"):
        catalog.find(Backend, "cpu")


def test_a_retired_entry_yields_its_name_but_not_its_place(catalog):
    catalog = edited(catalog, Suite, "all", blocks=[{"models": ["vision"], "devices": ["*"]}])
    catalog = added(
        edited(catalog, Model, "vision", retired=True), Model, name="vision", format="onnx"
    )
    assert catalog.find(Model, "vision").key != key("vision")
    assert to_document(catalog.find(Suite, "all"), catalog)["blocks"][0]["models"] == [
        key("vision")
    ]


def test_a_successor_retires_the_old_entry_and_takes_its_place(catalog):
    rule = {"name": "r", "match": {"devices": ["phone"]}, "reason": "Slow.", "timeout_minutes": 5}
    catalog = added(
        added(catalog, Rule, **rule), Device, name="phone", kind="gpu", replaces=key("phone")
    )
    assert catalog.find(Device, key("phone")).retired
    assert [r["timeout_minutes"] for r in runs_of(catalog).values() if r["device"] == "phone"] == [
        5
    ]
    with pytest.raises(InvalidError, match="replaces it"):
        edited(catalog, Device, key("phone"), name="old phone", retired=False)


def test_a_typed_option_takes_any_case_and_refuses_the_unknown(catalog):
    catalog = edited(catalog, Toolchain, "kiln", typed_options={"host": "architecture"})
    typed = edited(catalog, CompileConfig, "fast", options={"host": "ARM"})
    assert typed.find(CompileConfig, "fast").options == {"host": "arm"}
    with pytest.raises(InvalidError, match=r"options.host: Unknown architecture 'mips'.*arm, x86"):
        edited(catalog, CompileConfig, "fast", options={"host": "mips"})


def test_what_the_api_shows_can_be_sent_back(catalog):
    drafts = [Draft(type(e), to_document(e, catalog, defaults=True), e.id) for e in catalog]
    assert apply(catalog, drafts) is catalog


@pytest.mark.parametrize("name", ["Host_CPU", "host-cpu", "HOST CPU"])
def test_a_typed_option_is_checked_however_its_name_is_spelled(catalog, name):
    catalog = edited(catalog, Toolchain, "kiln", typed_options={"host_cpu": "architecture"})
    typed = edited(catalog, CompileConfig, "fast", options={name: "ARM"})
    assert typed.find(CompileConfig, "fast").options == {"host_cpu": "arm"}
    match = {"options": {name: ["Arm"]}}
    skipping = added(typed, Rule, name="no-arm", match=match, skip=True, reason="Slow.")
    assert {run["compile_config"] for run in runs_of(skipping).values()} == {"shaders"}
    with pytest.raises(InvalidError, match="Unknown architecture 'mips'"):
        edited(catalog, CompileConfig, "fast", options={name: "mips"})
    with pytest.raises(InvalidError, match="host_cpu: is given twice"):
        edited(catalog, CompileConfig, "fast", options={name: "arm", "host_cpu": "x86"})


def test_an_option_that_a_template_reads_keeps_its_spelling(catalog):
    fields = {"typed_options": {"host": "architecture"}, "run": ["${compile.options.HOST}"]}
    catalog = edited(catalog, Toolchain, "kiln", **fields)
    catalog = edited(catalog, CompileConfig, "fast", options={"HOST": "lab-3"})
    assert catalog.find(CompileConfig, "fast").options == {"HOST": "lab-3"}


@pytest.mark.parametrize(
    ("match", "place"),
    [
        ({"models": []}, "models"),
        ({"Models": None, "devices": ["phone"]}, "models"),
        ({"options": {"threads": []}}, "options.threads"),
    ],
)
def test_a_rule_whose_list_was_emptied_does_not_skip_everything(catalog, match, place):
    with pytest.raises(InvalidError, match=f"match.{place}: names nothing"):
        added(catalog, Rule, name="known-failures", match=match, skip=True, reason="They crash.")
