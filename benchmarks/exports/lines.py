"""A run as one line of JSON or CSV, both from the same fields."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import Any

import orjson

from benchmarks.exports.options import Options
from benchmarks.exports.stencils import BUILD_NAME, MODULE_ID, MODULE_NAME, SOURCE_NAME, Stencilled
from benchmarks.matrix import Batch, Matrix
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.expansion import by_module
from benchmarks.matrix.holes import Values, hole, in_json
from benchmarks.matrix.modules import Module, Source
from benchmarks.matrix.placements import Group, Placement
from benchmarks.matrix.shards.lanes import compile_runner
from benchmarks.matrix.stages import Import, RunStage
from benchmarks.matrix.stretches import Stretch
from catalog.core.cells import as_text_cell
from catalog.core.frozen import Catalog

_MODULE_IDENTITY = ("module_id", "module_fingerprint")
_IMPORTED = ("model", "import_config", "source", "checksum", "import", "import_env", "import_files")
_COMPILED = ("compile_config", "toolchain", "backend", "compile", "compile_env", "compile_files")
_PLACED = ("execution_config", "device", "input", "axes")
_RUN = ("run", "run_env", "run_files", "options")
_SCHEDULED = ("runner", "timeout_minutes")
_OF_COMPILE_JOB = ("runner", "runs")
_OF_MODULE = ("id", "name", *_MODULE_IDENTITY, *_IMPORTED, *_COMPILED)
CSV_COLUMNS = (*_OF_MODULE, *_PLACED, *_RUN, "fingerprint", "suites", *_SCHEDULED)
_MODULE_COLUMNS = (*_OF_MODULE, "fingerprint", *_OF_COMPILE_JOB)

_MODULE_FINGERPRINT, _IMPORT_FIELDS, _MODULE_FIELDS = b"FINGERPRINT", b"IMPORT", b"MODULE"
_MODULE_FIELDS_HOLE = hole(_MODULE_FIELDS).encode()


class Lines(Stencilled):
    """A line is `opening`, the ID, the run's text, the fingerprint, and the ending."""

    opening: bytes
    """What comes before the ID."""
    quote: bytes
    """What closes an ID or a fingerprint."""
    before_fingerprint: bytes
    line_end: bytes
    module_identity: str
    """A format string for the module's ID and its fingerprint."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self._suites: Memo[tuple[str, ...], bytes] = Memo(
            lambda suites: self.quote + self.fields({"suites": suites}, ("suites",))
        )
        self._schedules: dict[object, bytes] = {}

    @abstractmethod
    def fields(self, fields: dict[str, Any], columns: tuple[str, ...]) -> bytes:
        """The fields, each after a comma. A format with fixed columns takes just those."""

    def escape_name(self, name: str) -> bytes:
        return self.escape(name)

    def lines(self, matrix: Matrix, stage: str) -> Iterator[bytes]:
        if stage == "compile":
            return (self._module(module, batches) for module, batches in by_module(matrix))
        return (self.encode(source, stretch) for source, stretch in matrix.stretches())

    def encode(self, source: Source, stretch: Stretch) -> bytes:
        imported, layout = self.layout(source, stretch)
        values = self.values(source, imported)
        module_ids, run_ids = stretch.ids(source)
        texts = []
        for (module, runs), module_id, fingerprint in zip(
            layout.cells, module_ids, layout.module_fingerprints(imported), strict=True
        ):
            values |= module.values
            values[MODULE_ID], values[_MODULE_FINGERPRINT] = module_id, fingerprint
            values[_MODULE_FIELDS] = module.stencil % values
            for stencil in runs.stencils:
                texts.append(stencil % values)
        columns = (run_ids, texts, layout.fingerprints(imported), layout.endings)
        return b"".join(chain.from_iterable(zip(repeat(self.opening), *columns, strict=False)))

    def source_values(self, source: Source, imported: Import) -> Values:
        fields = self.fields(imported.fields, _IMPORTED)
        return {SOURCE_NAME: self.escape_name(source.name), _IMPORT_FIELDS: fields}

    def build_values(self, module: Module) -> Values:
        return {BUILD_NAME: self.escape_name(module.build.name)}

    def module_text(self, module: Module) -> bytes:
        compiled = self.fields(module.definition.compiled.fields, _COMPILED)
        identity = self.module_identity.format(hole(MODULE_ID), hole(_MODULE_FINGERPRINT))
        return (identity + hole(_IMPORT_FIELDS)).encode() + compiled

    def run_text(self, module: Module, placement: Placement, stage: RunStage) -> bytes:
        if (run := stage.cache.get(self)) is None:
            run = stage.cache[self] = self.fields(stage.fields, _RUN)
        name = self.fields({"name": MODULE_NAME + placement.name}, ("name",))
        placed = self.fields(placement.fields, _PLACED)
        parts = (self.quote, name, _MODULE_FIELDS_HOLE, placed, run, self.before_fingerprint)
        return b"".join(parts)

    def endings(self, group: Group) -> list[bytes]:
        endings = []
        for placement, suites, effect in zip(
            group.placements, group.suites, group.effects, strict=True
        ):
            key = (placement.device.id, effect.runner, effect.timeout_minutes)
            if (schedule := self._schedules.get(key)) is None:
                schedule = self.fields(placement.schedule(effect), _SCHEDULED) + self.line_end
                self._schedules[key] = schedule
            endings.append(self._suites[suites] + schedule)
        return endings

    def _module(self, module: Module, batches: Iterable[Batch]) -> bytes:
        """A module in a run's place, which `run_matrix --stage compile` reads as one."""
        module_id, fingerprint = module.id.encode(), module.definition.fingerprint.encode()
        values = self.values(module.source, module.definition.imported)
        values |= {MODULE_ID: module_id, _MODULE_FINGERPRINT: fingerprint}
        job = {"runner": compile_runner(module.build), "runs": sum(len(b.group) for b in batches)}
        return b"".join(
            (
                *(self.opening, module_id, self.quote),
                self.fields({"name": module.name}, ("name",)),
                self.cut_module(module).stencil % values,
                *(self.before_fingerprint, fingerprint, self.quote),
                self.fields(job, _OF_COMPILE_JOB),
                self.line_end,
            )
        )


class JsonLines(Lines):
    opening, quote, before_fingerprint, line_end = b'{"id":"', b'"', b',"fingerprint":"', b"}\n"
    module_identity = ',"module_id":"{}","module_fingerprint":"{}"'

    def escape(self, text: str) -> bytes:
        return in_json(text)

    def fields(self, fields: dict[str, Any], columns: tuple[str, ...]) -> bytes:
        return b"," + orjson.dumps(fields)[1:-1]


class JsonItems(JsonLines):
    """The items of a JSON list, each after a comma and on a line of its own."""

    opening, line_end = b',\n{"id":"', b"}"


class CsvLines(Lines):
    """Lists and maps stand in their cells as JSON."""

    opening, quote, before_fingerprint, line_end = b"", b"", b",", b"\r\n"
    module_identity = ",{},{}"

    def escape(self, text: str) -> bytes:
        return in_json(text).replace(b'"', b'""')

    def escape_name(self, name: str) -> bytes:
        return as_text_cell(name).encode().replace(b'"', b'""')

    def fields(self, fields: dict[str, Any], columns: tuple[str, ...]) -> bytes:
        return b"".join([_cell(fields.get(column)) for column in columns])


def _cell(value: Any) -> bytes:
    if not value:
        return b","
    # Always quoted, since what is poured into a hole may need it.
    text = as_text_cell(value).encode() if isinstance(value, str) else orjson.dumps(value)
    return b',"%b"' % text.replace(b'"', b'""')


def json_lines(matrix: Matrix, options: Options) -> Iterator[bytes]:
    return matrix.catalog.derive(JsonLines).lines(matrix, options.stage)


def json_array(matrix: Matrix, options: Options) -> Iterator[bytes]:
    items = matrix.catalog.derive(JsonItems).lines(matrix, options.stage)
    yield b"[" + next(items, b"")[1:]
    yield from items
    yield b"\n]\n"


def csv_table(matrix: Matrix, options: Options) -> Iterator[bytes]:
    columns = _MODULE_COLUMNS if options.stage == "compile" else CSV_COLUMNS
    yield ",".join(columns).encode() + CsvLines.line_end
    yield from matrix.catalog.derive(CsvLines).lines(matrix, options.stage)


def records(batches: Iterable[Batch]) -> Iterator[dict[str, Any]]:
    """The runs as maps, read back from their JSON so that there is one definition of a run."""
    for module, group in batches:
        writer = module.build.catalog.derive(JsonLines)
        lines = writer.encode(module.source, Stretch([(module.build, group)]))
        yield from map(orjson.loads, lines.splitlines())


def fingerprints_of(batch: Batch) -> list[str]:
    module, group = batch
    writer = module.build.catalog.derive(JsonLines)
    imported, layout = writer.layout(module.source, Stretch([(module.build, group)]))
    return list(map(bytes.decode, layout.fingerprints(imported)))
