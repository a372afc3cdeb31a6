"""IREE's execution export: for each machine, its host environment and the `graph` of each shard."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from benchmarks.exports.iree import listing
from benchmarks.exports.iree.compilation import compilation_export
from benchmarks.exports.iree.folders import check_folders
from benchmarks.exports.iree.graph import Graph
from benchmarks.exports.iree.listing import encode
from benchmarks.exports.options import Options
from benchmarks.matrix import Matrix, Selection
from benchmarks.matrix.holes import hole
from benchmarks.matrix.shards.splitting import Workload
from catalog.core.entries import Device
from catalog.core.frozen import Catalog
from catalog.core.keys import fold
from catalog.core.problems import BenchgridError, suggest
from catalog.files.iree import kept, objects


class _Machine(NamedTuple):
    name: str
    outline: list[bytes]
    """Its JSON, cut where each shard's objects, run IDs and module folders go."""
    shards: list[Matrix]


def execution_export(matrix: Matrix, options: Options) -> Iterator[bytes]:
    if options.stage == "compile":
        yield from compilation_export(matrix, options, statistics=False)
        return
    # All that can fail comes before the first byte.
    check_folders(matrix)
    graph = matrix.catalog.derive(Graph)
    machines = deque(_machines(matrix, options.shard_count))
    yield b"{"
    while machines:
        # Taken off the queue, so that what its shards have cached is freed with it.
        yield from _machine(graph, machines.popleft())
        yield b",\n" if machines else b""
    yield b"}\n"


def _machines(matrix: Matrix, counts: Mapping[str, int]) -> Iterator[_Machine]:
    machines = defaultdict(list)
    for device in matrix.catalog.active(Device):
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
            device = first.group.placements[0].device
            yield _Machine(name, _outline(matrix.catalog, device, len(shards)), shards)


def _outline(catalog: Catalog, device: Device, shard_count: int) -> list[bytes]:
    gap = hole(b"")  # Stands four times: as a map's key and value, and in two lists.
    graph = {"keyed_obj_map": {gap: gap}, "root_obj": [gap]}
    machine = {
        "host_environment": msgspec.to_builtins(objects.host_object(device, catalog)),
        "shards": [{"index": 0, "run_configs": graph, "module_dir_paths": [gap]}],
    }
    machine = kept.overlaid(machine, kept.kept_in(device, kept.MACHINE_FIELDS))
    if encode(machine).count(quoted := encode(gap)) != 4:
        option = f"The option {kept.MACHINE_FIELDS} of device {device.name!r}"
        raise BenchgridError(f"{option} leaves no place for the machine's runs.")
    first: Any = machine["shards"]
    machine["shards"] = [first[0] | {"index": index} for index in range(shard_count)]
    return encode(machine).replace(quoted + b":", b"").split(quoted)


def _machine(graph: Graph, machine: _Machine) -> Iterator[bytes]:
    between = iter(machine.outline)
    yield encode(machine.name) + b":" + next(between)
    for shard in machine.shards:
        with listing.spool() as run_ids, listing.spool() as folders:
            yield from listing.without_first_comma(graph.members(shard, run_ids, folders))
            for spooled in (run_ids, folders):
                yield next(between)
                yield from listing.items_of(spooled)
        yield next(between)
