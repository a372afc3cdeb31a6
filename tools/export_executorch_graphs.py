"""Export ExecuTorch's example models, and record what its Vulkan partitioner does with each node.

Runs in ExecuTorch's environment: `python export_executorch_graphs.py FOLDER [MODEL...]`.
Most models also need torchvision, torchaudio, timm, torchsr, torchtune or transformers.
Nothing is downloaded: a graph does not depend on its weights, so they are left uninitialised.
"""

import json
import logging
import operator
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock, patch

os.environ["HF_HUB_OFFLINE"] = "1"

import torch
from executorch.backends.vulkan.partitioner.vulkan_partitioner import VulkanPartitioner
from executorch.examples.models import MODEL_NAME_TO_MODEL
from executorch.examples.models.model_factory import EagerModelFactory
from executorch.exir import EdgeCompileConfig, to_edge

# Their loaders build a plain Llama unless given a parameter file, which the package lacks.
NEED_PARAMETERS = {"phi_4_mini", "qwen2_5_1_5b", "qwen3", "smollm2", "smolvlm"}
# Their very structure comes with the download.
NEED_DOWNLOADS = {"llava", "whisper", "yolo26"}
NEED_STRICT = {"llama3_2_vision_encoder"}


def build(name: str) -> tuple[Any, ...]:
    """The model, its arguments, its keyword arguments and its dynamic shapes."""
    module, loader = MODEL_NAME_TO_MODEL[name]
    if module == "mobilebert":
        from transformers import MobileBertConfig, MobileBertModel

        tokens = torch.ones(1, 8, dtype=torch.int64)  # As many as the loader's sentence has.
        return MobileBertModel(MobileBertConfig(return_dict=False)), (tokens,), None, None
    stubs = ["torch.hub.load_state_dict_from_url", "torch.nn.Module.load_state_dict", "torch.load"]
    stubs += ["torch.nn.init.kaiming_uniform_"]
    if module == "emformer_rnnt":
        stubs += ["torchaudio.utils._download_asset"]
    if module in ("inception_v4", "deit_tiny"):
        stubs += ["timm.models._builder.load_pretrained"]
    if module == "edsr":
        stubs += ["torchsr.models.edsr.EDSR.load_pretrained"]
    import_module(f"executorch.examples.models.{module}")
    if "torchvision" in sys.modules:
        stubs += ["torchvision.models._api.WeightsEnum.get_state_dict"]
    with ExitStack() as stack:
        for stub in stubs:
            stack.enter_context(patch(stub, MagicMock()))
        return EagerModelFactory.create_model(module, loader)


def tensors(values: Any) -> list[list[Any]]:
    leaves = torch.utils._pytree.tree_leaves(values)
    return [
        [str(leaf.dtype), [size if isinstance(size, int) else str(size) for size in leaf.shape]]
        for leaf in leaves
        if isinstance(leaf, torch.Tensor)
    ]


def op_name(target: Any) -> str:
    if isinstance(target, torch._ops.OpOverload):
        return str(target)
    return target.__name__ if "." in target.__name__ else f"operator.{target.__name__}"


def export(
    model: Any, args: Any, kwargs: Any = None, shapes: Any = None, strict: bool = False
) -> Any:
    with torch.no_grad():
        return torch.export.export(model.eval(), args, kwargs, dynamic_shapes=shapes, strict=strict)


def partitioned_nodes(program: Any) -> Iterator[dict[str, Any]]:
    # Without this option the partitioner takes dynamic nodes that then fail on the device.
    partitioner = VulkanPartitioner({"require_dynamic_shapes": bool(program.range_constraints)})
    kept, _ = partitioner.ops_to_not_decompose(program)
    config = EdgeCompileConfig(preserve_ops=kept, _check_ir_validity=False)
    edge = to_edge(program, compile_config=config).exported_program()
    for node in partitioner.partition(edge).tagged_exported_program.graph.nodes:
        if node.op == "call_function" and node.target is not operator.getitem:
            arguments = torch.fx.map_arg((node.args, node.kwargs), lambda arg: arg.meta.get("val"))
            yield {
                "op": op_name(node.target),
                "inputs": tensors(arguments),
                "outputs": tensors(node.meta.get("val")),
                "delegated": "delegation_tag" in node.meta,
            }


def main(folder: Path, names: list[str]) -> None:
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    folder.mkdir(parents=True, exist_ok=True)
    for name in names or sorted(MODEL_NAME_TO_MODEL.keys() - NEED_PARAMETERS - NEED_DOWNLOADS):
        try:
            nodes = list(partitioned_nodes(export(*build(name), strict=name in NEED_STRICT)))
            (folder / f"{name}.json").write_text(json.dumps(nodes))
        except Exception as error:  # Each model fails in its own way; the others still count.
            print(f"{name}: not exported: {error!r:.300}", file=sys.stderr)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
