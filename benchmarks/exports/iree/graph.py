"""One shard of IREE's execution export: its runs, and every object that they name."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, repeat
from typing import IO, Any

import msgspec

from benchmarks.exports.iree import listing
from benchmarks.exports.iree.listing import Members, encode, members_of
from benchmarks.exports.stencils import BUILD_NAME, MODULE_ID, MODULE_NAME, SOURCE_NAME, Stencilled
from benchmarks.matrix import Matrix
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.holes import Values, hole
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Build, Module, Source
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.stages import Import, RunStage
from catalog.core.entries import KeyedEntry
from catalog.core.frozen import Catalog
from catalog.files.iree import commands, kept, objects, schema

_BEFORE_ADDRESS, _BEFORE_ID = f',"{schema.Run.type}:'.encode(), b'":{"composite_id":"'
_SOURCE_ID, _SOURCE_FOLDER, _BUILD_FOLDER = b"SOURCE_ID", b"SOURCE_FOLDER", b"BUILD_FOLDER"
_MODULE_ID_HOLE = hole(MODULE_ID)


class Graph(Stencilled):
    """A run's member is its address, its ID, its text and its presets."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self._kept_fields = catalog.derive(listing.kept_for_runs)
        self._sources: Memo[Source, Members] = Memo(
            lambda source: listing.source_members(source, catalog, self._kept_fields)
        )
        self._entries: dict[object, Members] = {}

    def members(self, matrix: Matrix, run_ids: IO[bytes], folders: IO[bytes]) -> Iterator[bytes]:
        """Each after a comma. The runs' IDs and their modules' folders are written aside."""
        named: Members = {}
        builds: dict[Build, Group] = {}
        placements: dict[bytes, Placement] = {}
        last_layout = last_module = None
        for source, stretch in matrix.stretches():
            imported, layout = self.layout(source, stretch)
            named |= self._sources[source]
            if layout is not last_layout:
                last_layout = layout
                builds.update(stretch.cells)
                for _, group in stretch.cells:
                    placements.update(zip(group.id_tails, group.placements, strict=False))
            values = self.values(source, imported)
            module_ids, ids = stretch.ids(source)
            modules: list[bytes] = []
            paths: list[bytes] = []
            texts = []
            for (module, runs), module_id in zip(layout.cells, module_ids, strict=False):
                values |= module.values
                values[MODULE_ID] = module_id
                if module_id != last_module:
                    last_module = module_id
                    modules.append(module.stencil % values)
                    paths += b',"', values[_SOURCE_FOLDER], values[_BUILD_FOLDER], b'"'
                for stencil in runs.stencils:
                    texts.append(stencil % values)
            folders.write(b"".join(paths))
            run_ids.write(b',"%b"' % b'","'.join(ids))
            rows = zip(repeat(_BEFORE_ADDRESS), ids, repeat(_BEFORE_ID), ids, texts, layout.endings)
            members = b"".join(chain(modules, *rows))
            yield self._with_kept_fields(members) if self._kept_fields else members
        for build in builds:
            named |= self._member(objects.compile_config_object, build.config, self.catalog)
        for item in placements.values():
            named |= self._member(objects.execution_config_object, item.execution)
            named |= self._member(objects.device_object, item.device, self.catalog)
            named |= self._member(objects.input_object, item.input)
        yield b"".join(named.values())

    def escape(self, text: str) -> bytes:
        return encode(text)[1:-1]

    def source_values(self, source: Source, imported: Import) -> Values:
        return {
            SOURCE_NAME: self.escape(source.name),
            _SOURCE_ID: source.id.encode(),
            _SOURCE_FOLDER: schema.module_folder(source.name).encode(),
        }

    def build_values(self, module: Module) -> Values:
        name = module.build.name
        folder = schema.module_folder(name).removeprefix(schema.module_folder(""))
        return {BUILD_NAME: self.escape(name), _BUILD_FOLDER: folder.encode()}

    def module_text(self, module: Module) -> bytes:
        item = schema.Module(
            composite_id=_MODULE_ID_HOLE,
            name=MODULE_NAME,
            imported_model=hole(_SOURCE_ID),
            compile_config=key_of(module.build.config),
            compile_flags=commands.compile_flags(module.definition.compiled.stage),
        )
        return listing.member(item)

    def run_text(self, module: Module, placement: Placement, stage: RunStage) -> bytes:
        if (flags := stage.cache.get(self)) is None:
            inputs = module.definition.imported.masked.values.get("model.inputs", ())
            flags = stage.cache[self] = commands.run_flags(stage.stage, inputs)
        run = schema.Run(
            composite_id="",
            name=MODULE_NAME + placement.name,
            presets=[],
            module_generation_config=_MODULE_ID_HOLE,
            module_execution_config=key_of(placement.execution),
            target_device_spec=placement.device.key,
            input_data=key_of(placement.input),
            run_flags=flags,
        )
        fields = msgspec.structs.asdict(run)
        del fields["composite_id"], fields["presets"]
        return b'",' + encode(fields)[1:-1]

    def endings(self, group: Group) -> list[bytes]:
        return list(map(_presets, group.suites))

    def _member(
        self, describe: Callable[..., schema.Object], entry: KeyedEntry | None, *more: Any
    ) -> Members:
        """Encoded once, however many machines list it."""
        key = (describe, key_of(entry))
        if (member := self._entries.get(key)) is None:
            member = self._entries[key] = members_of((describe(entry, *more), entry))
        return member

    def _with_kept_fields(self, members: bytes) -> bytes:
        runs = msgspec.json.decode(b"{%b}" % members[1:])
        fields = {address: self._kept_fields.get(address, {}) for address in runs}
        return b"," + encode(kept.overlaid(runs, fields))[1:-1]


@lru_cache(maxsize=4096)
def _presets(suites: tuple[str, ...]) -> bytes:
    return b',"presets":%b}' % encode([name for name in suites if name != schema.NO_PRESET])
