"""IREE's execution export: for each machine, its runs and every object that they name."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, repeat
from typing import IO, Any, NamedTuple

import msgspec

from benchmarks.exports import iree_objects as listing
from benchmarks.exports.iree_compilation import compilation_export
from benchmarks.exports.iree_objects import Members, encode, members_of
from benchmarks.exports.options import Options
from benchmarks.exports.stencils import MODULE, NAME, Stencilled
from benchmarks.matrix import Matrix, Selection
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.holes import hole
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Build, Module, Source
from benchmarks.matrix.placements import Execution, Group
from benchmarks.matrix.shards import Workload
from catalog.core.entries import Device
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.problems import BenchgridError, suggest
from catalog.files.iree import commands, kept, objects, schema

_MODULES_KEPT = 30_000
_BEFORE_ADDRESS, _BEFORE_ID = f',"{schema.Run.type}:'.encode(), b'":{"composite_id":"'


class _Runs(Stencilled):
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
        presets = ([name for name in names if name != schema.NO_PRESET] for names in group.suites)
        return [b',"presets":%b}' % encode(names) for names in presets]


class _Listed(NamedTuple):
    """What each machine that runs a module repeats about it."""

    member: bytes
    folder: bytes


class _Writer:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.runs = catalog, catalog.derive(_Runs)
        self.run_fields = catalog.derive(listing.kept_for_runs)
        self._modules: dict[tuple[Source, Build], _Listed] = {}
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
        machines = list(self._machines(matrix, counts))
        yield b"{"
        for number, (name, outline, shards) in enumerate(machines):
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
        gap = hole("")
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
        previous = None
        for strip in matrix.strips():
            source = strip.source
            parts |= self._sources[source]
            for build, group in strip.cells:
                if (module := (source, build)) != previous:
                    previous = module
                    listed = self._modules.get(module) or self._list(Module(source, build))
                    parts |= self._builds[build]
                    folders.write(listed.folder)
                    yield listed.member
                parts |= group.cache.get(_Runs) or self._placed(group)
            _, layout, ids, bodies = self.runs.columns(strip)
            run_ids.write(b',"%b"' % b'","'.join(ids))
            columns = (
                repeat(_BEFORE_ADDRESS),
                ids,
                repeat(_BEFORE_ID),
                ids,
                bodies,
                layout.endings,
            )
            runs = b"".join(chain.from_iterable(zip(*columns, strict=False)))
            yield self._with_kept_fields(runs) if self.run_fields else runs
        yield from parts.values()

    def _list(self, module: Module) -> _Listed:
        item = listing.module_object(module)
        member = listing.member(item, self.run_fields.get(item.address))
        listed = _Listed(member, b"," + encode(schema.module_folder(item.name)))
        if len(self._modules) < _MODULES_KEPT:
            self._modules[module.source, module.build] = listed
        return listed

    def _placed(self, group: Group) -> Members:
        executions = {key_of(item.execution): item.execution for item in group.placements}
        devices = {item.device.key: item.device for item in group.placements}
        inputs = {key_of(item.input): item.input for item in group.placements}
        members = group.cache[_Runs] = members_of(
            *((objects.execution_config_object(item), item) for item in executions.values()),
            *((objects.device_object(item, self.catalog), item) for item in devices.values()),
            *((objects.input_object(item), item) for item in inputs.values()),
        )
        return members

    def _with_kept_fields(self, members: bytes) -> bytes:
        runs = msgspec.json.decode(b"{%b}" % members[1:])
        fields = {address: self.run_fields.get(address, {}) for address in runs}
        return b"," + encode(kept.overlaid(runs, fields))[1:-1]


def execution_export(matrix: Matrix, options: Options) -> Iterator[bytes]:
    if options.stage == "compile":
        return compilation_export(matrix, options, statistics=False)
    return _Writer(matrix.catalog).export(matrix, options.shard_count)
