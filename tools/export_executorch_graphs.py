"""Export ExecuTorch's example models, and record what its Vulkan partitioner does with each node.

Runs in ExecuTorch's environment: `python export_executorch_graphs.py FOLDER [MODEL...]`.
Most models also need torchvision, torchaudio, timm, torchsr, torchtune, transformers or
pytorch-tokenizers.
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
from tempfile import NamedTemporaryFile
from typing import Any
from unittest.mock import MagicMock, patch

os.environ["HF_HUB_OFFLINE"] = "1"

import torch
from executorch.backends.vulkan.partitioner.vulkan_partitioner import VulkanPartitioner
from executorch.examples.models import MODEL_NAME_TO_MODEL
from executorch.examples.models.model_factory import EagerModelFactory
from executorch.exir import EdgeCompileConfig, to_edge

# Their loaders build a plain Llama unless given a parameter file, which the package lacks. These
# are the figures of the files under examples/models in ExecuTorch's repository, less those that
# only fill constant tables.
SIZES = ("dim", "hidden_dim", "n_heads", "n_kv_heads", "n_layers", "vocab_size")
PARAMETERS = {
    "phi_4_mini": (
        (3072, 8192, 24, 8, 32, 200_064),
        {"use_hf_rope": True, "partial_rotary_factor": 0.75},
    ),
    "qwen2_5_1_5b": (
        (1536, 8960, 12, 2, 28, 151_936),
        {"use_hf_rope": True, "attention_qkv_bias": True},
    ),
    "smollm2": ((576, 1536, 9, 3, 30, 49_152), {}),
}
# Not in the starter, and in need of a parameter file or a download.
LEFT_OUT = {"qwen3", "smolvlm", "whisper", "yolo26"}
NEED_STRICT = {"llama3_2_vision_encoder"}


def build(name: str) -> tuple[Any, ...]:
    """The model, its arguments, its keyword arguments and its dynamic shapes."""
    module, loader = MODEL_NAME_TO_MODEL[name]
    if module == "mobilebert":
        from transformers import MobileBertConfig, MobileBertModel

        tokens = torch.ones(1, 8, dtype=torch.int64)  # As many as the loader's sentence has.
        return MobileBertModel(MobileBertConfig(return_dict=False)), (tokens,), None, None
    if module == "llava":
        return build_llava()
    if name in PARAMETERS:
        return build_llama(*PARAMETERS[name])
    stubs = ["torch.hub.load_state_dict_from_url", "torch.nn.Module.load_state_dict", "torch.load"]
    stubs += ["torch.nn.init.kaiming_uniform_"]
    if module == "emformer_rnnt":
        stubs += ["torchaudio.utils._download_asset"]
    if module in ("inception_v4", "deit_tiny"):
        stubs += ["timm.models._builder.load_pretrained"]
    if module == "edsr":
        stubs += ["torchsr.models.edsr.EDSR.load_pretrained"]
    if module == "llama3_2_vision":  # torchtune 0.6 imports a module that torchao has dropped.
        sys.modules["torchao.dtypes.nf4tensor"] = MagicMock(NF4Tensor=type("NF4Tensor", (), {}))
        for unused in ("datasets", "training", "training.checkpointing"):
            sys.modules[f"torchtune.{unused}"] = MagicMock()
    import_module(f"executorch.examples.models.{module}")
    if "torchvision" in sys.modules:
        stubs += ["torchvision.models._api.WeightsEnum.get_state_dict"]
    with ExitStack() as stack:
        for stub in stubs:
            stack.enter_context(patch(stub, MagicMock()))
        return EagerModelFactory.create_model(module, loader)


def build_llama(sizes: tuple[int, ...], switches: dict[str, Any]) -> tuple[Any, ...]:
    """By the class that these models' loaders inherit all of. Untouched weights take no memory."""
    from executorch.extension.llm.export.config.llm_config import BaseConfig, LlmConfig

    with NamedTemporaryFile("w") as file, patch("torch.nn.Module.apply"):
        json.dump(dict(zip(SIZES, sizes, strict=True)) | switches, file)
        file.flush()
        config = LlmConfig(base=BaseConfig(params=file.name))
        return EagerModelFactory.create_model("llama", "Llama2Model", llm_config=config)


def build_llava() -> tuple[Any, ...]:
    """The loader's `forward`, which encodes an image. `LlavaConfig` defaults to LLaVA 1.5 7B."""
    from executorch.examples.models.llava.model import Llava
    from transformers import CLIPImageProcessor, LlavaConfig, LlavaModel

    config = LlavaConfig()
    side = config.vision_config.image_size
    with torch.device("meta"):
        whole = LlavaModel(config)
        whole.language_model = None
        model = Llava(whole, CLIPImageProcessor(crop_size=side))
    model.text_model = None
    halves = {axis: torch.export.Dim(f"half{axis}", min=1, max=side // 2) for axis in (1, 2)}
    shapes = [{axis: 2 * half for axis, half in halves.items()}]
    image = torch.ones(3, 224, side, dtype=torch.uint8)
    return model.to_empty(device="cpu"), (image,), None, shapes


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
    for name in names or sorted(MODEL_NAME_TO_MODEL.keys() - LEFT_OUT):
        try:
            nodes = list(partitioned_nodes(export(*build(name), strict=name in NEED_STRICT)))
            (folder / f"{name}.json").write_text(json.dumps(nodes))
        except Exception as error:  # Each model fails in its own way; the others still count.
            print(f"{name}: not exported: {error!r:.300}", file=sys.stderr)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
