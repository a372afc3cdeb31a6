import io
import pickle
import random
import sys
from pathlib import Path

import onnx
import orjson
import pytest
from onnx import TensorProto, helper
from onnx.helper import make_node

from catalog.core.problems import BenchgridError
from catalog.ops import graph, inspection
from catalog.ops.readers import onnx_file as onnx_reader
from catalog.ops.readers import pt2_file as pt2_reader
from tests.support.model_files import (
    inspected,
    onnx_file,
    onnx_function,
    pt2_file,
    pt2_graph,
    pt2_program,
    tflite_file,
    value,
    zipped,
)


def branch(op):
    return helper.make_graph([make_node(op, ["x"], [op])], op, [], [value(op)])


def call(function, source="x", target="y"):
    return make_node(function, [source], [target], domain="lab")


ONNX = onnx_file(
    [
        call("Twice", "x", "a"),
        make_node("Cast", ["a"], ["half"], to=TensorProto.FLOAT16),
        make_node("Relu", ["half"], ["b"]),
        make_node("Less", ["x", "x"], ["less"]),
        make_node("If", ["flag"], ["c"], then_branch=branch("Sin"), else_branch=branch("Cos")),
        call("Mystery", "x", "d"),
    ],
    [value("x"), value("flag", (), TensorProto.BOOL)],
    functions=[
        onnx_function("Twice", [make_node("Relu", ["x"], ["t"]), make_node("Relu", ["t"], ["y"])])
    ],
)
TFLITE = tflite_file(
    codes=[(3, 0), (127, 150), (32, 32, "Warp"), (0, 9), (127, 9999)],
    operators=[(0, [0, -1], [1]), (0, [2], [2]), *((code, [2], [2]) for code in range(1, 5))],
    tensors=[("FLOAT32", [-1, 8]), ("FLOAT32", [-1, 4]), ("INT8", [4])],
)
PT2 = pt2_file(["higher_order.cond", "aten.view.default"], subgraph=pt2_graph(["aten.sin.default"]))


def test_onnx_ops_include_subgraphs_and_the_bodies_of_functions():
    model = inspected(ONNX)
    others = dict.fromkeys(("Cast", "Less", "If", "Sin", "Cos", "lab.Mystery"), 1)
    assert model["ops"] == {"Relu": 3} | others
    assert model["ops_by_data_type"]["Relu"] == {"f32": 2, "f16": 1}
    assert model["ops_by_data_type"]["Less"] == {"f32": 1}
    assert (model["opsets"], model["custom_ops"]) == ({"ai.onnx": 17, "lab": 1}, ["lab.Mystery"])
    assert model["dynamic_ops"] == {}


def test_onnx_needs_no_weights_and_tells_dynamic_nodes_from_static_ones():
    weight = TensorProto(name="w", data_type=1, dims=[3, 3], data_location=TensorProto.EXTERNAL)
    weight.external_data.add(key="location", value="absent.bin")
    nodes = [make_node("Neg", ["w"], ["n"]), make_node("MatMul", ["x", "n"], ["y"])]
    inputs = [value("x", ("batch", 3)), value("w", (3, 3))]
    model = inspected(onnx_file(nodes, inputs, initializer=[weight]))
    assert model["dynamic_ops"] == {"MatMul": 1}
    assert model["inputs"] == [
        {
            "name": "x",
            "type": "?x3xf32",
            "data_type": "f32",
            "shape": ["batch", 3],
            "dynamic_dimensions": [0],
        }
    ]


def test_onnx_ops_are_counted_even_if_inference_crashes(monkeypatch):
    monkeypatch.setattr(onnx_reader, "_INFERENCE", "raise SystemExit(139)")
    assert inspected(ONNX)["ops"]["Relu"] == 3


def test_a_real_onnx_model_is_counted_as_its_library_counts_it():
    path = Path(onnx.__file__).parent / "backend/test/data/light/light_resnet50.onnx"
    model = inspected(path.read_bytes())
    assert (model["nodes"], model["ops"]["Conv"]) == (len(onnx.load(path).graph.node), 53)
    assert [item["type"] for item in model["inputs"]] == ["1x3x224x224xf32"]


def test_a_tflite_op_is_the_larger_of_its_two_codes_or_its_custom_name():
    model = inspected(TFLITE)
    others = dict.fromkeys(("GELU", "Warp", "FULLY_CONNECTED", "BUILTIN_9999"), 1)
    assert model["ops"] == {"CONV_2D": 2} | others
    assert model["ops_by_data_type"]["CONV_2D"] == {"f32": 1, "i8": 1}
    assert (model["custom_ops"], model["dynamic_ops"]) == (["Warp"], {"CONV_2D": 1})
    assert model["inputs"][0]["type"] == "?x8xf32"


@pytest.mark.parametrize(
    ("op", "dialect"),
    [
        ("aten.convolution.default", "core-aten"),
        ("aten.hardswish.default", "core-aten"),
        ("aten.conv2d.default", "aten"),
        ("aten.relu_.default", "aten"),
        ("aten.sum.default", "aten"),
    ],
)
def test_a_pt2_is_told_from_one_that_is_not_yet_decomposed(op, dialect):
    model = inspected(pt2_file([op, "aten.view.default"], dynamic=True))
    assert (model["dialect"], model["ops"]) == (dialect, {op: 1, "aten.view.default": 1})
    assert model["inputs"][0]["shape"] == ["s7", 3]


def test_the_pickles_in_a_pt2_stay_shut(tmp_path):
    class Mark:
        def __reduce__(self):
            return Path.touch, (tmp_path / "opened",)

    program = pt2_program(pt2_graph(["aten.sin.default"]))
    members = {
        "m/data/sample_inputs/model.pt": pickle.dumps(Mark()),
        "m/models/model.json": program,
    }
    assert inspected(zipped(members))["nodes"] == 1
    assert not (tmp_path / "opened").exists()


def nested(depth):
    return pt2_graph(["higher_order.cond"], subgraph=nested(depth - 1) if depth else None)


def doubling(levels):
    bodies = [[call(f"F{n + 1}", "x", "t"), call(f"F{n + 1}", "t", "y")] for n in range(levels)]
    return [onnx_function(f"F{n}", body) for n, body in enumerate(bodies)]


REFUSED = {
    "is empty": b"",
    "is not an ONNX, TFLite or .pt2 model": b"<html>Not found</html>",
    "is a Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\n",
    "is a lowered ExecuTorch program": b"\x1c\0\0\0ET12",
    "is a zip file without the graph": zipped({"m/data.pkl": b"."}),
    "is damaged, or is no ONNX model .it has no graph": b"\x08\x08",
    "is damaged, or is no ONNX model": ONNX[:-30],
    "is damaged, or is no TFLite model": TFLITE[:60],
    "is damaged, or is no TFLite model .it refers": tflite_file([], [(0, [], [])], [("INT8", [])]),
    "is damaged, or is no .pt2 model": PT2[:-30],
    "nests subgraphs": zipped({"m/models/model.json": pt2_program(nested(40))}),
    "nests subgraphs or functions": onnx_file(
        [call("F")], functions=[onnx_function("F", [call("F")])]
    ),
    "has more than 1,000,000 nodes": onnx_file([call("F0")], functions=doubling(25)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_is_no_model_is_refused_by_name(cause):
    with pytest.raises(BenchgridError, match=f"^mine.onnx {cause}"):
        inspected(REFUSED[cause], "mine.onnx")


@pytest.mark.parametrize(
    ("module", "limit", "content", "cause"),
    [
        (inspection, "MAX_BYTES", ONNX, "is larger than"),
        (pt2_reader, "MAX_UNPACKED_BYTES", PT2, "MiB unpacked"),
        (graph, "MAX_NODES", PT2, "more than 2 nodes"),
        (graph, "MAX_NODES", TFLITE, "more than 2 nodes"),
    ],
    ids=["bytes", "unpacked", "pt2 nodes", "tflite nodes"],
)
def test_limits_are_enforced(monkeypatch, module, limit, content, cause):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(BenchgridError, match=cause):
        inspected(content)


def test_a_missing_library_is_named_with_its_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "catalog.ops.readers.onnx_file")
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(BenchgridError, match=r"the extra \[onnx\]"):
        inspected(ONNX)


@pytest.mark.parametrize("kind", ["onnx", "tflite", "zip", "json"])
def test_a_damaged_file_is_read_or_clearly_refused(monkeypatch, kind):
    monkeypatch.setattr(onnx_reader, "_with_inferred_types", lambda model: model)  # For speed.
    program = pt2_program(nested(2)).encode()
    original = {"onnx": ONNX, "tflite": TFLITE, "zip": PT2, "json": program}[kind]
    rng, refused = random.Random(kind), 0
    for _ in range(1000):
        content = bytearray(original)
        for _ in range(rng.randint(1, 3)):
            content[rng.randrange(len(content))] = rng.choice(
                (0, 1, 127, 255, *b"0[{a", rng.randrange(256))
            )
        content = zipped({"m/models/model.json": bytes(content)}) if kind == "json" else content
        try:
            orjson.dumps(inspection.describe(inspection.read_model(io.BytesIO(content), "it")))
        except BenchgridError as error:
            assert str(error).startswith("it ")
            refused += 1
    assert 0 < refused < 1000
