"""IREE's execution export: for each machine, its runs and every object that they name."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, repeat
from typing import IO, Any

import msgspec

from benchmarks.exports.iree import listing
from benchmarks.exports.iree.compilation import compilation_export
from benchmarks.exports.iree.listing import Members, encode, members_of
from benchmarks.exports.options import Options
from benchmarks.exports.stencils import MODULE, NAME, Columns, Stencilled, as_format
from benchmarks.matrix import Matrix, Selection
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.expansion import Strip
from benchmarks.matrix.holes import hole
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Build, Module, Source
from benchmarks.matrix.placements import Execution, Group
from benchmarks.matrix.shards.splitting import Workload
from catalog.core.entries import Device, ExecutionConfig, Input
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.problems import BenchgridError, suggest
from catalog.files.iree import commands, kept, objects, schema

_BEFORE_ADDRESS, _BEFORE_ID = f',"{schema.Run.type}:'.encode(), b'":{"composite_id":"'


class _Runs(Stencilled):
    """A run's member: its address and ID, then the body, then its presets."""

    def escape(self, text: str) -> bytes:
        return encode(text)[1:-1]

    def body(self, execution: Execution, module: Module) -> bytes:
        placement = execution.placement
        inputs = module.definition.imported.masked.values.get("model.inputs", ())
        run = schema.Run(
            composite_id="",
            name=NAME + placement.name,
            presets=[],
            module_generation_config=MODULE,
            module_execution_config=key_of(placement.execution),
            target_device_spec=placement.device.key,
            input_data=key_of(placement.input),
            run_flags=commands.run_flags(execution.stage, inputs),
        )
        fields = msgspec.structs.asdict(run)
        del fields["composite_id"], fields["presets"]
        return b'",' + encode(fields)[1:-1]

    def endings(self, group: Group) -> list[bytes]:
        return list(map(_presets, group.suites))


@lru_cache(maxsize=4096)
def _presets(suites: tuple[str, ...]) -> bytes:
    return b',"presets":%b}' % encode([name for name in suites if name != schema.NO_PRESET])


class _Writer:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.runs = catalog, catalog.derive(_Runs)
        self.run_fields = catalog.derive(listing.kept_for_runs)
        self._sources: Memo[Source, Members] = Memo(
            lambda source: listing.source_members(source, catalog, self.run_fields)
        )
        self._builds: Memo[Build, Members] = Memo(
            lambda build: members_of(
                (objects.compile_config_object(build.config, catalog), build.config)
            )
        )

    def export(self, matrix: Matrix, counts: Mapping[str, int]) -> Iterator[bytes]:
        """Lays every machine out before the first byte, since that is what can fail."""
        machines = deque(self._machines(matrix, counts))
        yield b"{"
        for number in range(len(machines)):
            name, outline, shards = machines.popleft()  # Frees what the last one had cached.
            yield (b",\n" if number else b"") + encode(name) + b":"
            between = iter(outline)
            yield next(between)
            for shard in shards:
                yield from self._shard(shard, between)
        yield b"}\n"

    def _machines(
        self, matrix: Matrix, counts: Mapping[str, int]
    ) -> Iterator[tuple[str, list[bytes], list[Matrix]]]:
        machines = defaultdict(list)
        for device in self.catalog.active(Device):
            machines[objects.machine_name(device)].append(device)
        if unknown := sorted(counts.keys() - {"default", *map(fold, machines)}):
            hint = suggest(unknown[0], machines)
            raise BenchgridError(f"--shard-count names an unknown machine, {unknown[0]!r}.{hint}")
        for name, devices in sorted(machines.items()):
            if not any(matrix.selection.admits(Device, device) for device in devices):
                continue
            runs = matrix.select(Selection.of(*devices))
            if first := next(iter(runs), None):
                count = counts.get(fold(name), counts.get("default", 1))
                shards = Workload(runs).split(count) if count > 1 else [runs]
                yield name, self._outline(first.group.placements[0].device, len(shards)), shards

    def _shard(self, runs: Matrix, outline: Iterator[bytes]) -> Iterator[bytes]:
        with listing.spool() as run_ids, listing.spool() as folders:
            yield from listing.without_first_comma(self._objects(runs, run_ids, folders))
            for spooled in (run_ids, folders):
                yield next(outline)
                yield from listing.items_of(spooled)
            yield next(outline)

    def _outline(self, device: Device, shard_count: int) -> list[bytes]:
        """A machine's JSON, cut where each shard's objects, run IDs and module folders go."""
        gap = hole("")  # Stands four times: as a map's key and value, and in two lists.
        graph = {"keyed_obj_map": {gap: gap}, "root_obj": [gap]}
        machine = {
            "host_environment": msgspec.to_builtins(objects.host_object(device, self.catalog)),
            "shards": [{"index": 0, "run_configs": graph, "module_dir_paths": [gap]}],
        }
        machine = kept.overlaid(machine, kept.kept_in(device, kept.MACHINE_FIELDS))
        if encode(machine).count(quoted := encode(gap)) != 4:
            option = f"The option {kept.MACHINE_FIELDS} of device {device.name!r}"
            raise BenchgridError(f"{option} leaves no place for the machine's runs.")
        first: Any = machine["shards"]
        machine["shards"] = [first[0] | {"index": index} for index in range(shard_count)]
        return encode(machine).replace(quoted + b":", b"").split(quoted)

    def _objects(self, matrix: Matrix, run_ids: IO[bytes], folders: IO[bytes]) -> Iterator[bytes]:
        parts: Members = {}
        placed = _Placed()
        layout, last_module = None, b""
        for strip in matrix.strips():
            runs = self.runs.columns(strip)
            parts |= self._sources[strip.source]
            if runs.layout is not layout:
                layout = runs.layout
                for build, group in strip.cells:
                    parts |= self._builds[build]
                    placed.add(group)
            modules, module_folders = self._modules(strip, runs, last_module)
            last_module, ids = runs.module_ids[-1], runs.ids
            folders.write(module_folders)
            run_ids.write(b',"%b"' % b'","'.join(ids))
            head = (repeat(_BEFORE_ADDRESS), ids, repeat(_BEFORE_ID), ids)
            rows = zip(*head, runs.bodies, runs.layout.endings, strict=False)
            members = modules + b"".join(chain.from_iterable(rows))
            yield self._with_kept_fields(members) if self.run_fields else members
        yield from (parts | placed.members(self.catalog)).values()

    def _modules(self, strip: Strip, runs: Columns, last: bytes) -> tuple[bytes, bytes]:
        """The members and the folders of the modules that begin in this strip."""
        source = strip.source
        values = {b"name": self.runs.escape(source.name), b"source": source.id.encode()}
        folder = schema.module_folder(source.name).encode()
        members, folders = [], []
        cells = zip(strip.cells, runs.layout.compilations, runs.module_ids, strict=True)
        for (build, _), compiled, module_id in cells:
            if module_id != last:
                last = values[b"module"] = module_id
                if (cut := compiled.cache.get(_Runs)) is None:
                    cut = compiled.cache[_Runs] = _module_stencils(Module(source, build))
                members.append(cut[0] % values)
                folders.append(cut[1] % folder)
        return b"".join(members), b"".join(folders)

    def _with_kept_fields(self, members: bytes) -> bytes:
        runs = msgspec.json.decode(b"{%b}" % members[1:])
        fields = {address: self.run_fields.get(address, {}) for address in runs}
        return b"," + encode(kept.overlaid(runs, fields))[1:-1]


class _Placed:
    """The entries that a machine's placements have, by key."""

    def __init__(self) -> None:
        self.executions: dict[str, ExecutionConfig | None] = {}
        self.devices: dict[str, Device] = {}
        self.inputs: dict[str, Input | None] = {}

    def add(self, group: Group) -> None:
        for item in group.placements:
            self.executions[key_of(item.execution)] = item.execution
            self.devices[item.device.key] = item.device
            self.inputs[key_of(item.input)] = item.input

    def members(self, catalog: Catalog) -> Members:
        return members_of(
            *((objects.execution_config_object(item), item) for item in self.executions.values()),
            *((objects.device_object(item, catalog), item) for item in self.devices.values()),
            *((objects.input_object(item), item) for item in self.inputs.values()),
        )


def _module_stencils(module: Module) -> tuple[bytes, bytes]:
    """A module's member and its folder, with holes for what its source gives them."""
    name = module.build.name
    item = msgspec.structs.replace(
        listing.module_object(module),
        composite_id=MODULE,
        name=NAME + name,
        imported_model=hole("source"),
    )
    suffix = schema.module_folder(name).removeprefix(schema.module_folder(""))
    return as_format(listing.member(item)), f',"%b{suffix}"'.encode()


def execution_export(matrix: Matrix, options: Options) -> Iterator[bytes]:
    if options.stage == "compile":
        return compilation_export(matrix, options, statistics=False)
    return _Writer(matrix.catalog).export(matrix, options.shard_count)
