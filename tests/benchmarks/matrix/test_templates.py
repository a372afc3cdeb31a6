import pytest

from catalog.core.entries import ExecutionConfig, Model, Term, Toolchain
from tests.support.catalogs import catalog_of, edited, runs_of, small


def run_with(run, **model_fields):
    catalog = edited(catalog_of(small()), Toolchain, "kiln", run=run)
    catalog = edited(catalog, Model, "vision", **model_fields)
    catalog = edited(catalog, Term, "device_kind/cpu", options={"flag": "-cpu"})
    catalog = edited(
        catalog, ExecutionConfig, "single", flags=["--log=${model.name}.${device.name}"]
    )
    runs = runs_of(catalog).values()
    return next(run for run in runs if run["name"] == "vision fast single @ server")


@pytest.mark.parametrize(
    ("template", "arguments"),
    [
        ("${model.inputs}", ["a", "b c"]),
        ("--input=${model.inputs}=0", ["--input=a=0", "--input=b c=0"]),
        ("${compile.flags}", ["-O3"]),
        ("${execution.flags}", ["--log=vision.server"]),
        ("${import.flags}", []),
        ("${model.options.farm.arn}", ["x:1"]),
        ("${device.kind}/${device.kind.options.flag}", ["cpu/-cpu"]),
        ("${device.timeout_minutes}", ["30"]),
        ("--arn=${device.options.arn}", ["--arn="]),
        ("--arn=${device.options.arn?}", []),
        ("--sum=${model.checksum?}", []),
        (
            "${GPU_ID} ${HOME:-/} $HOME ${{ matrix.x }}",
            ["${GPU_ID} ${HOME:-/} $HOME ${{ matrix.x }}"],
        ),
        ("$${model.entry} 100%b", ["${model.entry} 100%b"]),
    ],
)
def test_an_argument_is_filled(template, arguments):
    run = run_with(["tool", template], inputs=["a", "b c"], options={"farm": {"arn": "x:1"}})
    assert run["run"] == ["tool", *arguments]


def test_a_value_is_not_a_template():
    entry = '"${model.name}" \\ %(name)b\n'.strip()
    assert run_with(["tool", "${model.entry}"], entry=entry)["run"] == ["tool", entry]


def test_a_stage_may_have_several_commands_an_environment_and_files():
    run = run_with(
        {
            "commands": [["${model.options.setup?}", "x"], ["warm"], ["tool", "run.cfg"]],
            "env": {"INPUTS": "${model.inputs}", "UNSET": "${model.checksum?}"},
            "files": {"run.cfg": "entry: ${model.entry}\nsum: ${model.checksum?}\non: ${device}\n"},
        },
        inputs=["a", "b"],
    )
    assert run["run"] == [["warm"], ["tool", "run.cfg"]]
    assert run["run_env"] == {"INPUTS": "a b"}
    assert run["run_files"] == {"run.cfg": "entry: main\non: server\n"}
