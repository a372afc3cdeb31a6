import json

import pytest

from catalog.core.entries import Backend, CompileConfig, ExecutionConfig, Term
from catalog.core.problems import InvalidError
from tests.support.catalogs import edited, runs_of
from tests.support.iree import starter


def suite(name):
    return [run for run in runs_of(starter()).values() if name in run["suites"]]


def test_the_vocabularies_are_the_librarys(shared):
    names = json.loads((shared / "reference/acl/names.json").read_text())
    for vocabulary, terms in names.items():
        for name, enumerator in terms.items():
            assert starter().find(Term, name, (vocabulary,)).printed_as == enumerator


def test_the_convolutions_are_those_that_the_library_accepts(shared):
    rows = json.loads((shared / "reference/acl/neon-convolution.json").read_text())
    accepted = [row | {"target": "neon"} for row in rows if row.pop("accepted")]
    options = [run["options"] for run in suite("acl-neon-convolution")]
    assert len(options) == len(accepted) == 12
    assert all(row in options for row in accepted)


def test_each_depthwise_method_reaches_the_command():
    last = {run["run"][-1] for run in suite("acl-neon-depthwise")}
    assert last == {f"--convolution_method={name}" for name in ("default", "gemv", "optimized3x3")}


def test_graphs_run_only_in_the_types_that_they_and_the_cpu_accept():
    runs = suite("acl-graphs")
    quantized = {run["model"] for run in runs if "--type=qasymm8" in run["run"]}
    half = {run["device"] for run in runs if "--type=f16" in run["run"]}
    assert (quantized, half) == ({"graph_mobilenet_v2"}, {"acl-armv8.2-cpu", "acl-mali-gpu"})
    command = ["graph_alexnet", "--target=cl", "--type=f32", "--layout=nchw", "--threads=1"]
    assert command in [run["run"] for run in runs]


def test_any_letter_case_is_accepted():
    options = {"depthwise_convolution_method": "OPTIMIZED3X3"}
    catalog = edited(starter(), ExecutionConfig, "acl-1-thread", options=options)
    assert [*catalog.find(ExecutionConfig, "acl-1-thread").options.values()] == ["optimized3x3"]


def test_an_unknown_target_is_refused_with_the_valid_ones():
    with pytest.raises(InvalidError, match=r"'opencl'.*cl, gc, neon"):
        edited(starter(), CompileConfig, "acl-cl-f32-nhwc", options={"target": "opencl"})


@pytest.mark.parametrize(
    ("kind", "name"),
    [(CompileConfig, "acl-neon-f32-nhwc"), (ExecutionConfig, "acl-1-thread")],
)
def test_a_config_cannot_name_another_target_than_its_backend(kind, name):
    with pytest.raises(InvalidError, match=r"is 'cl', but '(neon|gc)' on the backend acl/\1"):
        edited(starter(), kind, name, options={"Target": "CL"})


def test_the_backend_gives_the_target_that_a_config_leaves_out():
    catalog = edited(starter(), CompileConfig, "acl-cl-f32-nhwc", options={})
    runs = [run for run in runs_of(catalog).values() if run["compile_config"] == "acl-cl-f32-nhwc"]
    assert {run["run"][1] for run in runs} == {"--target=cl"}


def test_a_renamed_target_follows_in_its_backend_and_its_configs():
    catalog = edited(starter(), Term, "target/cl", name="opencl")
    assert catalog.find(Backend, "acl/cl").options == {"target": "opencl"}
    assert catalog.find(CompileConfig, "acl-cl-f32-nhwc").options["target"] == "opencl"
