"""IREE's compilation export: each module again, with the flags that gather its statistics."""

from collections.abc import Iterator
from typing import IO

from msgspec.structs import replace

from benchmarks.exports.iree import listing
from benchmarks.exports.iree.folders import check_folders
from benchmarks.exports.iree.listing import Members, encode
from benchmarks.exports.options import Options
from benchmarks.matrix import Matrix
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.expansion import by_module
from benchmarks.matrix.ids import composite_id
from benchmarks.matrix.modules import Build, Module
from catalog.core.frozen import Catalog
from catalog.files.iree import objects, schema

_TAG = "compile-stats"
_FLAGS = [
    "--iree-vm-emit-polyglot-zip=true",
    "--iree-llvmcpu-debug-symbols=false",
    "--iree-scheduling-dump-statistics-format=json",
    "--iree-scheduling-dump-statistics-file=${MODULE_DIR}/scheduling_stats.json",
]


def compilation_export(
    matrix: Matrix, options: Options, *, statistics: bool = True
) -> Iterator[bytes]:
    """Without `statistics`, it lists the very modules that the execution export runs."""
    check_folders(matrix)
    with listing.spool() as module_ids, listing.spool() as folders:
        yield b'{"generation_configs":{"keyed_obj_map":{'
        yield from listing.without_first_comma(_objects(matrix, statistics, module_ids, folders))
        yield b'},"root_obj":['
        yield from listing.items_of(module_ids)
        yield b']},"module_dir_paths":['
        yield from listing.items_of(folders)
        yield b"]}\n"


def _objects(
    matrix: Matrix, statistics: bool, module_ids: IO[bytes], folders: IO[bytes]
) -> Iterator[bytes]:
    catalog = matrix.catalog
    run_fields = catalog.derive(listing.kept_for_runs)
    config_of = _with_stats if statistics else _plain
    configs: Memo[Build, schema.CompileConfig] = Memo(lambda build: config_of(build, catalog))
    parts: Members = {}
    source = None
    for module, batches in by_module(matrix):
        config = configs[module.build]
        if module.source is not source:
            source = module.source
            parts |= listing.source_members(source, catalog, run_fields)
        if config.address not in parts:
            parts |= listing.members_of((config, module.build.config))
        suites = {name for batch in batches for names in set(batch.group.suites) for name in names}
        plain = listing.module_object(module)
        item = _module_with_stats(plain, module, config, suites) if statistics else plain
        module_ids.write(b"," + encode(item.composite_id))
        folders.write(b"," + encode(schema.module_folder(item.name)))
        fields = run_fields.get(plain.address)
        yield listing.member(item, fields and fields | {"presets": item.presets})
    yield from parts.values()


def _plain(build: Build, catalog: Catalog) -> schema.CompileConfig:
    return objects.compile_config_object(build.config, catalog)


def _with_stats(build: Build, catalog: Catalog) -> schema.CompileConfig:
    config = _plain(build, catalog)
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
    plain: schema.Module, module: Module, config: schema.CompileConfig, suites: set[str]
) -> schema.Module:
    presets = {"comp-stats-large" if name.endswith("-large") else "comp-stats" for name in suites}
    return replace(
        plain,
        composite_id=composite_id((module.source.id, config.id)),
        name=f"{module.source.name} {config.name}",
        presets=sorted(presets),
        compile_config=config.id,
        compile_flags=plain.compile_flags + _FLAGS,
    )
