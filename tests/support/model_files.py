"""Small model files of each format, as bytes."""

import io
import json
import zipfile

import flatbuffers
import onnx
import tflite
from onnx import TensorProto, helper

from catalog.ops.inspection import describe, read_model


def inspected(content, name="model.bin"):
    return describe(read_model(io.BytesIO(content), name))


def value(name, shape=(2, 3), data_type=TensorProto.FLOAT):
    return helper.make_tensor_value_info(name, data_type, shape)


def onnx_file(nodes, inputs=None, outputs=(), functions=(), **fields):
    inputs = [value("x")] if inputs is None else inputs
    opsets = [helper.make_opsetid(domain, n) for domain, n in (("", 17), ("lab", 1))]
    graph = helper.make_graph(nodes, "main", inputs, outputs, **fields)
    return helper.make_model(graph, opset_imports=opsets, functions=functions).SerializeToString()


def onnx_function(name, nodes):
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("lab", 1)]
    return onnx.helper.make_function("lab", name, ["x"], ["y"], nodes, opsets)


def tflite_file(codes, operators, tensors):
    """`codes` are (old field, new field, custom name), `operators` (code, inputs, outputs) by
    index, and `tensors` (type, shape). The first tensor is the input."""
    builder = flatbuffers.Builder()

    def table(kind, **fields):
        getattr(tflite, f"{kind}Start")(builder)
        for name, item in fields.items():
            getattr(tflite, f"{kind}Add{name}")(builder, item)
        return getattr(tflite, f"{kind}End")(builder)

    def vector(items, prepend=builder.PrependUOffsetTRelative):
        builder.StartVector(4, len(items), 4)
        for item in reversed(items):
            prepend(item)
        return builder.EndVector()

    def numbers(items):
        return vector(items, builder.PrependInt32)

    def tensor(data_type, shape):
        sizes = {"Shape": numbers([abs(n) for n in shape]), "ShapeSignature": numbers(shape)}
        code = getattr(tflite.TensorType, data_type)
        return table("Tensor", Type=code, Name=builder.CreateString("in"), **sizes)

    def code(old, new, custom=""):
        name = builder.CreateString(custom)
        return table("OperatorCode", DeprecatedBuiltinCode=old, BuiltinCode=new, CustomCode=name)

    def operator(index, inputs, outputs):
        sides = {"Inputs": numbers(inputs), "Outputs": numbers(outputs)}
        return table("Operator", OpcodeIndex=index, **sides)

    subgraph = table(
        "SubGraph",
        Tensors=vector([tensor(*item) for item in tensors]),
        Operators=vector([operator(*item) for item in operators]),
        Inputs=numbers([0]),
    )
    entries = vector([code(*item) for item in codes])
    builder.Finish(table("Model", OperatorCodes=entries, Subgraphs=vector([subgraph])), b"TFL3")
    return bytes(builder.Output())


def pt2_graph(targets, dynamic=False, subgraph=None):
    """Each node reads and writes the one f32 tensor, and the first also takes `subgraph`."""
    tensor = {"as_tensor": {"name": "x"}}
    symbol = {"as_expr": {"expr_str": "Symbol('s7', positive=True, integer=True)"}}
    sizes = [symbol if dynamic else {"as_int": 2}, {"as_int": 3}]
    nodes = [
        {"target": f"torch.ops.{target}", "inputs": [{"arg": tensor}], "outputs": [tensor]}
        for target in targets
    ]
    if subgraph:
        nodes[0]["inputs"].append({"arg": {"as_graph": {"graph": subgraph}}})
    return {"nodes": nodes, "tensor_values": {"x": {"dtype": 7, "sizes": sizes}}}


def pt2_program(graph):
    specs = [{"parameter": {}}, {"user_input": {"arg": {"as_tensor": {"name": "x"}}}}]
    return json.dumps({"graph_module": {"graph": graph, "signature": {"input_specs": specs}}})


def pt2_file(targets, **options):
    return zipped({"m/models/model.json": pt2_program(pt2_graph(targets, **options))})


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()
