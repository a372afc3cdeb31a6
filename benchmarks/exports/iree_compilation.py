"""IREE's compilation export: each module again, with the flags that gather its statistics."""

from collections.abc import Iterator
from itertools import groupby
from typing import IO

from msgspec.structs import replace

from benchmarks.exports import iree_objects as listing
from benchmarks.exports.iree_objects import Members, encode
from benchmarks.matrix import Matrix
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.ids import composite_id
from benchmarks.matrix.modules import Build, Module
from catalog.core.frozen import Catalog
from catalog.files.iree import kept, objects, schema

_TAG = "compile-stats"
_FLAGS = [
    "--iree-vm-emit-polyglot-zip=true",
    "--iree-llvmcpu-debug-symbols=false",
    "--iree-scheduling-dump-statistics-format=json",
    "--iree-scheduling-dump-statistics-file=${MODULE_DIR}/scheduling_stats.json",
]


def compilation_export(matrix: Matrix) -> Iterator[bytes]:
    return _export(matrix, matrix.catalog.derive(listing.kept_for_runs))


def _export(matrix: Matrix, run_fields: dict[str, kept.Fields]) -> Iterator[bytes]:
    with listing.spool() as module_ids, listing.spool() as folders:
        yield b'{"generation_configs":{"keyed_obj_map":{'
        yield from listing.without_first_comma(_objects(matrix, run_fields, module_ids, folders))
        yield b'},"root_obj":['
        yield from listing.items_of(module_ids)
        yield b']},"module_dir_paths":['
        yield from listing.items_of(folders)
        yield b"]}\n"


def _objects(
    matrix: Matrix, run_fields: dict[str, kept.Fields], module_ids: IO[bytes], folders: IO[bytes]
) -> Iterator[bytes]:
    catalog = matrix.catalog
    configs: Memo[Build, schema.CompileConfig] = Memo(lambda build: _with_stats(build, catalog))
    parts: Members = {}
    source = None
    for module, batches in groupby(matrix, lambda batch: batch.module):
        config = configs[module.build]
        if module.source is not source:
            source = module.source
            parts |= listing.source_members(source, catalog, run_fields)
        if config.address not in parts:
            parts |= listing.members_of((config, module.build.config))
        suites = {name for batch in batches for names in set(batch.group.suites) for name in names}
        item, address = _module_with_stats(module, config, suites)
        module_ids.write(b"," + encode(item.composite_id))
        folders.write(b"," + encode(schema.module_folder(item.name)))
        fields = run_fields.get(address)
        yield listing.member(item, fields and fields | {"presets": item.presets})
    yield from parts.values()


def _with_stats(build: Build, catalog: Catalog) -> schema.CompileConfig:
    config = objects.compile_config_object(build.config, catalog)
    # IREE's names end with their tags in brackets.
    stem = config.name[:-1] if config.name.endswith("]") else f"{config.name}["
    return replace(
        config,
        id=f"{config.id}-{_TAG}",
        name=f"{stem}{'' if stem.endswith('[') else ','}{_TAG}]",
        tags=[*config.tags, _TAG],
        extra_flags=config.extra_flags + _FLAGS,
    )


def _module_with_stats(
    module: Module, config: schema.CompileConfig, suites: set[str]
) -> tuple[schema.Module, str]:
    """The derived module, and the address of the one that it is derived from."""
    plain = listing.module_object(module)
    presets = {"comp-stats-large" if name.endswith("-large") else "comp-stats" for name in suites}
    derived = replace(
        plain,
        composite_id=composite_id((module.source.id, config.id)),
        name=f"{module.source.name} {config.name}",
        presets=sorted(presets),
        compile_config=config.id,
        compile_flags=plain.compile_flags + _FLAGS,
    )
    return derived, plain.address
