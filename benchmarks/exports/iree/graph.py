"""One shard of IREE's execution export: its runs, and every object that they name."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, repeat
from typing import IO, Any

import msgspec

from benchmarks.exports.iree import listing
from benchmarks.exports.iree.folders import folder_ending
from benchmarks.exports.iree.listing import Members, encode, members_of
from benchmarks.exports.stencils import BUILD_NAME, MODULE_ID, MODULE_NAME, SOURCE_NAME, Stencilled
from benchmarks.matrix import Matrix
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.holes import Values, hole
from benchmarks.matrix.ids import key_of
from benchmarks.matrix.modules import Build, Module, Source
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.stages import Import, RunStage
from benchmarks.matrix.stretches import Stretch
from catalog.core.entries import KeyedEntry
from catalog.core.frozen import Catalog
from catalog.files.iree import commands, kept, objects, schema

_BEFORE_ADDRESS, _BEFORE_ID = f',"{schema.Run.type}:'.encode(), b'":{"composite_id":"'
SOURCE_FOLDER = b"SOURCE_FOLDER"
_SOURCE_ID, _BUILD_FOLDER = b"SOURCE_ID", b"BUILD_FOLDER"
_MODULE_ID_HOLE = hole(MODULE_ID)


class _Parts:
    """What a shard's runs are made of, each once and in order."""

    def __init__(self) -> None:
        self.sources: dict[Source, None] = {}
        self.builds: dict[Build, None] = {}
        self.placements: dict[bytes, Placement] = {}
        self._last_cells: object = None

    def add(self, source: Source, stretch: Stretch) -> None:
        self.sources[source] = None
        if stretch.cells != self._last_cells:
            self._last_cells = stretch.cells
            for build, group in stretch.cells:
                self.builds[build] = None
                for placement in group.placements:
                    self.placements[placement.id_tail] = placement


class Graph(Stencilled):
    """A run's member is its address, its ID, its text and its presets."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self._kept_fields = catalog.derive(listing.kept_for_runs)
        self.source_members: Memo[Source, Members] = Memo(
            lambda source: listing.source_members(source, catalog, self._kept_fields)
        )
        self._entries: dict[object, Members] = {}

    def members(self, matrix: Matrix, run_ids: IO[bytes], folders: IO[bytes]) -> Iterator[bytes]:
        """Each after a comma. The runs' IDs and their modules' folders are written aside."""
        parts, last_module = _Parts(), None
        for source, stretch in matrix.stretches():
            parts.add(source, stretch)
            imported, layout = self.layout(source, stretch)
            values = self.values(source, imported)
            module_ids, ids = stretch.ids(source)
            modules, paths, texts = [], [], []
            for (module, runs), module_id in zip(layout.cells, module_ids, strict=True):
                values |= module.values
                values[MODULE_ID] = module_id
                if module_id != last_module:  # A module may have several cells.
                    last_module = module_id
                    modules.append(module.stencil % values)
                    paths.append(values[SOURCE_FOLDER] + values[_BUILD_FOLDER])
                for stencil in runs.stencils:
                    texts.append(stencil % values)
            folders.write(_items(paths))
            run_ids.write(_items(ids))
            rows = zip(repeat(_BEFORE_ADDRESS), ids, repeat(_BEFORE_ID), ids, texts, layout.endings)
            members = b"".join([*modules, *chain.from_iterable(rows)])
            yield self._with_kept_fields(members) if self._kept_fields else members
        yield b"".join(self._members_of(parts).values())

    def kept_for(self, module: Module) -> kept.Fields:
        """The fields that an import found in the module, and that have no place in the catalog."""
        fields = self._kept_fields
        return fields.get(f"{schema.Module.type}:{module.id}", {}) if fields else {}

    def escape(self, text: str) -> bytes:
        return encode(text)[1:-1]

    def source_values(self, source: Source, imported: Import) -> Values:
        return {
            SOURCE_NAME: self.escape(source.name),
            _SOURCE_ID: source.id.encode(),
            SOURCE_FOLDER: schema.module_folder(source.name).encode(),
        }

    def build_values(self, module: Module) -> Values:
        name = module.build.name
        return {BUILD_NAME: self.escape(name), _BUILD_FOLDER: folder_ending(name).encode()}

    def module_text(self, module: Module) -> bytes:
        return listing.member(module_object(module))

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

    def _members_of(self, parts: _Parts) -> Members:
        members: Members = {}
        for source in parts.sources:
            members |= self.source_members[source]
        for build in parts.builds:
            members |= self._member(objects.compile_config_object, build.config, self.catalog)
        for item in parts.placements.values():
            members |= self._member(objects.execution_config_object, item.execution)
            members |= self._member(objects.device_object, item.device, self.catalog)
            members |= self._member(objects.input_object, item.input)
        return members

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


def module_object(module: Module) -> schema.Module:
    """With holes for its ID and for the values that `Graph` gives its source."""
    return schema.Module(
        composite_id=_MODULE_ID_HOLE,
        name=hole(SOURCE_NAME) + module.build.name,
        imported_model=hole(_SOURCE_ID),
        compile_config=key_of(module.build.config),
        compile_flags=commands.compile_flags(module.definition.compiled.stage),
    )


def _items(texts: list[bytes]) -> bytes:
    """For a JSON list, each after a comma. They need no escaping."""
    return b',"%b"' % b'","'.join(texts) if texts else b""


@lru_cache(maxsize=4096)
def _presets(suites: tuple[str, ...]) -> bytes:
    return b',"presets":%b}' % encode([name for name in suites if name != schema.NO_PRESET])
