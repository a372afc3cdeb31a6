"""IREE's compilation export: each module again, with the flags that gather its statistics."""

from collections.abc import Iterable, Iterator
from typing import IO

from msgspec.structs import replace

from benchmarks.exports.iree import listing
from benchmarks.exports.iree.folders import check_folders, folder_ending
from benchmarks.exports.iree.graph import SOURCE_FOLDER, Graph, module_object
from benchmarks.exports.iree.listing import Members
from benchmarks.exports.options import Options
from benchmarks.exports.stencils import MODULE_ID, SOURCE_NAME
from benchmarks.matrix import Batch, Matrix
from benchmarks.matrix.expansion import by_module
from benchmarks.matrix.holes import as_stencil, hole
from benchmarks.matrix.ids import composite_id
from benchmarks.matrix.modules import Build, Module, Source
from catalog.files.iree import kept, objects, schema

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
    graph = matrix.catalog.derive(Graph)
    sources: dict[Source, None] = {}
    variants: dict[Build, _Variant] = {}
    for module, batches in by_module(matrix):
        source, build = module.source, module.build
        sources[source] = None
        if (variant := variants.get(build)) is None:
            variant = variants[build] = _Variant(build, statistics)
        values = graph.values(source, module.definition.imported)
        values[MODULE_ID] = module_id = composite_id((source.id, variant.config.id)).encode()
        module_ids.write(b',"%b"' % module_id)
        folders.write(b',"%b%b"' % (values[SOURCE_FOLDER], variant.folder))
        presets = _presets(batches) if statistics else ()
        yield variant.stencil(module, presets, graph.kept_for(module)) % values
    members: Members = {}
    for source in sources:
        members |= graph.source_members[source]
    members |= listing.members_of(*((v.config, build.config) for build, v in variants.items()))
    yield from members.values()


class _Variant:
    """How a build's modules are listed: as they are, or with the flags for their statistics."""

    def __init__(self, build: Build, statistics: bool) -> None:
        plain = objects.compile_config_object(build.config, build.catalog)
        self.config = _with_statistics(plain) if statistics else plain
        self._name = f" {self.config.name}" if statistics else build.name
        self._flags = _FLAGS if statistics else []
        self.folder = folder_ending(self._name).encode()

    def stencil(self, module: Module, presets: tuple[str, ...], fields: kept.Fields) -> bytes:
        """`fields` are those that an import kept for this one module."""
        cache, key = module.definition.compiled.cache, (self.config.id, presets)
        if fields:
            return self._cut(module, presets, fields | {"presets": list(presets)})
        stencil: bytes = cache.get(key) or cache.setdefault(key, self._cut(module, presets, {}))
        return stencil

    def _cut(self, module: Module, presets: tuple[str, ...], fields: kept.Fields) -> bytes:
        plain = module_object(module)
        item = replace(
            plain,
            name=hole(SOURCE_NAME) + self._name,
            presets=list(presets),
            compile_config=self.config.id,
            compile_flags=plain.compile_flags + self._flags,
        )
        return as_stencil(listing.member(item, fields))


def _with_statistics(config: schema.CompileConfig) -> schema.CompileConfig:
    # IREE's names end with their tags in brackets.
    stem = config.name[:-1] if config.name.endswith("]") else f"{config.name}["
    return replace(
        config,
        id=f"{config.id}-{_TAG}",
        name=f"{stem}{'' if stem.endswith('[') else ','}{_TAG}]",
        tags=[*config.tags, _TAG],
        extra_flags=config.extra_flags + _FLAGS,
    )


def _presets(batches: Iterable[Batch]) -> tuple[str, ...]:
    suites = {name for _, group in batches for names in set(group.suites) for name in names}
    presets = {"comp-stats-large" if name.endswith("-large") else "comp-stats" for name in suites}
    return tuple(sorted(presets))
