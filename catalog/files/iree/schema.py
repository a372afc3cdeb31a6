"""The objects of IREE's exports. A field with a default has no column of ours."""

import re
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

BENCHMARK_TOOL = "IREE_BENCHMARK_MODULE"
NO_PRESET = "iree-no-preset"
"""The suite of the runs that have no preset. It is not exported as one."""


class Object(Struct, kw_only=True):
    """What an export lists in its `keyed_obj_map`, under `TYPE:ID`."""

    type: ClassVar[str]
    name: str

    @property
    def key(self) -> str:
        raise NotImplementedError

    @property
    def address(self) -> str:
        return f"{self.type}:{self.key}"


class Part(Object, kw_only=True):
    """An object that is an entry of the catalog."""

    id: str

    @property
    def key(self) -> str:
        return self.id


class Composite(Object, kw_only=True):
    """An object that is derived from parts."""

    composite_id: str

    @property
    def key(self) -> str:
        return self.composite_id


class Model(Part, kw_only=True):
    type = "models"

    tags: list[str]
    source_type: str
    source_url: str
    entry_function: str
    input_types: list[str]
    input_url: str | None = None
    expected_output_url: str | None = None
    verify_params: list[str] = []


class ImportConfig(Part, kw_only=True):
    type = "iree_import_configs"

    tool: str
    dialect_type: str
    import_flags: list[str]


class Target(Struct, kw_only=True):
    target_backend: str
    target_architecture: str
    target_abi: str


class CompileConfig(Part, kw_only=True):
    type = "iree_compile_configs"

    tags: list[str]
    compile_targets: Annotated[list[Target], Meta(min_length=1, max_length=1)]
    extra_flags: list[str]


class ExecutionConfig(Part, kw_only=True):
    type = "iree_module_execution_configs"

    tags: list[str]
    loader: str
    driver: str
    extra_flags: list[str]


class CpuParameters(Struct, kw_only=True):
    pinned_cores: list[int]


class DeviceParameters(Struct, kw_only=True):
    cpu_params: CpuParameters | None


class Device(Part, kw_only=True):
    type = "device_specs"

    device_name: str
    tags: list[str]
    host_environment: str
    architecture: str
    device_parameters: DeviceParameters


class Input(Part, kw_only=True):
    type = "model_input_data"


class ImportedModel(Composite, kw_only=True):
    type = "iree_imported_models"

    model: str
    import_config: str


class Module(Composite, kw_only=True):
    type = "iree_module_generation_configs"

    tags: list[str] = []
    presets: list[str] = []
    imported_model: str
    compile_config: str
    compile_flags: list[str]


class Run(Composite, kw_only=True):
    type = "iree_e2e_model_run_configs"

    tags: list[str] = []
    presets: list[str]
    module_generation_config: str
    module_execution_config: str
    target_device_spec: str
    input_data: str
    run_flags: list[str]
    tool: str = BENCHMARK_TOOL


class Graph(Struct, kw_only=True):
    root_obj: list[str]
    keyed_obj_map: dict[str, Any]


class Shard(Struct, kw_only=True):
    index: int
    module_dir_paths: list[str]
    run_configs: Graph


class Host(Struct, kw_only=True):
    platform: str
    architecture: str


class Machine(Struct, kw_only=True):
    host_environment: Host
    shards: list[Shard]


PARTS = (Model, ImportConfig, CompileConfig, ExecutionConfig, Device, Input)
CLASS_OF_TYPE: dict[str, type[Object]] = {
    kind.type: kind for kind in (*PARTS, ImportedModel, Module, Run)
}


def constant(name: str) -> str:
    """`llvm-cpu` as IREE's enumerations spell it: `LLVM_CPU`."""
    return re.sub(r"\W", "_", name).upper()


def module_folder(module_name: str) -> str:
    return "iree_module_" + re.sub(r"[^0-9a-zA-Z\-_.]", "_", module_name)
