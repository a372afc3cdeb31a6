"""An execution export, read into typed objects and checked for damage."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec

from catalog.core.keys import TRANSPARENT_KEY, as_key, composite_id
from catalog.core.problems import InvalidError, Problem
from catalog.files.iree import schema
from catalog.files.iree.kept import Fields, as_text, overlaid, unread

T = TypeVar("T")
O = TypeVar("O", bound=schema.Object)  # noqa: E741

_COMPILATION_SECTION = "generation_configs"


def is_execution_export(data: Any) -> bool:
    """Whether parsed JSON is meant as IREE's execution export: if damaged, or the other export."""
    if not isinstance(data, Mapping):
        return False
    return _COMPILATION_SECTION in data or any(
        isinstance(machine, Mapping) and ("shards" in machine or "host_environment" in machine)
        for machine in data.values()
    )


class Run(NamedTuple):
    """A run with every object that it names."""

    config: schema.Run
    module: schema.Module
    imported: schema.ImportedModel
    model: schema.Model
    import_config: schema.ImportConfig
    compile_config: schema.CompileConfig
    execution_config: schema.ExecutionConfig
    device: schema.Device
    input: schema.Input


class _Listed(NamedTuple):
    raw: Any
    read: schema.Object | None
    shard: str


class Export:
    def __init__(self, data: Mapping[str, Any]) -> None:
        """Raises InvalidError with all that is wrong."""
        if _COMPILATION_SECTION in data:
            message = "is IREE's compilation export, which has no runs. Import its execution export"
            raise InvalidError([Problem(message)])
        self.problems: list[Problem] = []
        self.notes: list[str] = []
        self.hosts: dict[str, schema.Host] = {}
        self.machine_fields: dict[str, Fields] = {}
        self._listed: dict[str, _Listed] = {}
        self._runs: dict[str, Run] = {}
        for name, machine in data.items():
            self._read_machine(name, machine)
        self.raise_problems()
        self.runs = list(self._runs.values())
        self._note_derived_values()

    def refuse(self, item: schema.Object, message: str) -> None:
        place = f"{self._listed[item.address].shard}: {item.address} ({item.name!r})"
        self.problems.append(Problem(message, place))

    def raise_problems(self) -> None:
        if self.problems:
            raise InvalidError(dict.fromkeys(self.problems))

    def unread(self, item: schema.Object) -> Fields:
        fields: Fields = unread(self._listed[item.address].raw, item)
        return fields

    def _convert(self, raw: Any, shape: type[T], place: str) -> T | None:
        try:
            return msgspec.convert(raw, shape, strict=False)
        except msgspec.ValidationError as error:
            self.problems.append(Problem(str(error).replace("`$.", "`"), place))
            return None

    def _read_machine(self, name: str, raw: Any) -> None:
        if (machine := self._convert(raw, schema.Machine, name)) is None:
            return
        self.hosts[name] = machine.host_environment
        fields = unread(raw, machine)
        per_shard = fields.pop("shards", [{}])
        if any(other != per_shard[0] for other in per_shard):
            message = "its shards are merged, so they must agree in their unknown fields"
            self.problems.append(Problem(f"{message}: {per_shard}", name))
        foreign: Fields = {}
        for index, shard in enumerate(machine.shards):
            place = f"{name}.shards[{index}]"
            for address, item in shard.run_configs.keyed_obj_map.items():
                self._list(address, item, place)
                if address.partition(":")[0] not in schema.CLASS_OF_TYPE:
                    foreign[address] = item
            self._read_runs(name, shard, place)
        shard_fields = per_shard[0]
        if foreign:
            shard_fields = overlaid(shard_fields, {"run_configs": {"keyed_obj_map": foreign}})
        self.machine_fields[name] = fields | ({"shards": [shard_fields]} if shard_fields else {})
        if not any(shard.run_configs.root_obj for shard in machine.shards):
            self.notes.append(f"The machine {name} has no runs, and is left out.")

    def _list(self, address: str, raw: Any, shard: str) -> None:
        place = f"{shard}: {address}"
        if first := self._listed.get(address):
            if first.raw != raw:
                message = f"is {_shown(raw, first.raw)} here, but {_shown(first.raw, raw)} in "
                self.problems.append(Problem(message + first.shard, place))
            return
        kind = schema.CLASS_OF_TYPE.get(address.partition(":")[0])
        item = self._convert(raw, kind, place) if kind else None
        self._listed[address] = _Listed(raw, item, shard)
        if item and item.address != address:
            self.problems.append(Problem(f"gives its own ID as {item.key}", place))
            self._listed[address] = _Listed(raw, None, shard)
        elif isinstance(item, schema.Part) and as_key(item.id) != item.id:
            self.refuse(item, "its ID is not a UUID in lower case, alone or with a '-suffix'")

    def _read_runs(self, machine: str, shard: schema.Shard, place: str) -> None:
        folders = set()
        for run_id in shard.run_configs.root_obj:
            try:
                run = self._runs[run_id] = self._run(run_id, shard.run_configs, place)
            except LookupError:
                continue
            self._check_ids(run)
            folders.add(schema.module_folder(run.module.name))
            if run.device.device_name != machine:
                self.refuse(run.device, f"belongs to {run.device.device_name}, not to {machine}")
        if folders != set(shard.module_dir_paths):
            self.notes.append(f"{place}: module_dir_paths will follow from the modules' names.")

    def _run(self, run_id: str, graph: schema.Graph, place: str) -> Run:
        def find(kind: type[O], key: str, owner: schema.Object | None) -> O:
            address = f"{kind.type}:{key}"
            if address not in graph.keyed_obj_map:
                holder = owner.address if owner else "root_obj"
                self.problems.append(Problem(f"{holder} names {address}, which is missing", place))
            elif isinstance(item := self._listed[address].read, kind):
                return item
            raise LookupError(address)

        config = find(schema.Run, run_id, None)
        module = find(schema.Module, config.module_generation_config, config)
        imported = find(schema.ImportedModel, module.imported_model, module)
        return Run(
            config,
            module,
            imported,
            find(schema.Model, imported.model, imported),
            find(schema.ImportConfig, imported.import_config, imported),
            find(schema.CompileConfig, module.compile_config, module),
            find(schema.ExecutionConfig, config.module_execution_config, config),
            find(schema.Device, config.target_device_spec, config),
            find(schema.Input, config.input_data, config),
        )

    def _check_ids(self, run: Run) -> None:
        for item, *parts in (
            (run.imported, run.model, run.import_config),
            (run.module, run.imported, run.compile_config),
            (run.config, run.module, run.execution_config, run.device, run.input),
        ):
            if (computed := composite_id([part.key for part in parts])) != item.key:
                self.refuse(item, f"its parts give the ID {computed}")

    def _note_derived_values(self) -> None:
        used = {item.address for run in self.runs for item in run}
        unused = [name for name, item in self._listed.items() if item.read and name not in used]
        if unused:
            self.notes.append(f"Left out, as no run uses them: {len(unused)}, first {unused[0]}.")
        if tools := {run.config.tool for run in self.runs} - {schema.BENCHMARK_TOOL}:
            self.notes.append(
                f"The tool {', '.join(sorted(tools))} is kept for IREE's exports, but the runs' "
                "own commands are the toolchain's."
            )
        renamed = [run.config.name for run in self.runs if _is_named_otherwise(run)]
        if renamed:
            self.notes.append(
                f"Runs that will be named after their parts instead: {len(renamed)}, "
                f"first {renamed[0]!r}."
            )


def _is_named_otherwise(run: Run) -> bool:
    def shown(part: schema.Part, form: str) -> str:
        return "" if part.id == TRANSPARENT_KEY else form.format(part.name)

    imported = run.model.name + shown(run.import_config, "({})")
    module = imported + shown(run.compile_config, " {}")
    placement = shown(run.execution_config, " {}") + shown(run.input, " with {}")
    whole = f"{module}{placement} @ {run.device.name}"
    return (imported, module, whole) != (run.imported.name, run.module.name, run.config.name)


def _shown(item: Any, other: Any) -> str:
    """An object by its name and the fields in which the other differs."""
    if isinstance(item, dict) and isinstance(other, dict):
        item = {k: v for k, v in item.items() if k == "name" or k not in other or other[k] != v}
    return as_text(item) or repr(item)
