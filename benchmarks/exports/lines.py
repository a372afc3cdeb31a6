"""A run as one line of JSON or CSV, both from the same fields."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, repeat
from typing import Any

import orjson

from benchmarks.exports.options import Options
from benchmarks.exports.stencils import MODULE, NAME, Stencilled
from benchmarks.matrix import Batch, Matrix, fingerprints
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.expansion import Strip
from benchmarks.matrix.modules import Compilation, Import, Module
from benchmarks.matrix.placements import Execution, Group
from benchmarks.matrix.shards.lanes import compile_runner
from catalog.core.cells import as_text_cell
from catalog.core.frozen import Catalog

_MODULE_IDENTITY = ("module_id", "module_fingerprint")
_IMPORTED = ("model", "import_config", "source", "checksum", "import", "import_env", "import_files")
_COMPILED = ("compile_config", "toolchain", "backend", "compile", "compile_env", "compile_files")
_PLACED = ("execution_config", "device", "input", "axes", "run", "run_env", "run_files", "options")
_SCHEDULED = ("runner", "timeout_minutes")
_OF_COMPILE_JOB = ("runner", "runs")
_OF_MODULE = ("id", "name", *_MODULE_IDENTITY, *_IMPORTED, *_COMPILED)
CSV_COLUMNS = (*_OF_MODULE, *_PLACED, "fingerprint", "suites", *_SCHEDULED)
_MODULE_COLUMNS = (*_OF_MODULE, "fingerprint", *_OF_COMPILE_JOB)


class Lines(Stencilled):
    """A line is `opening`, the ID, the body, the fingerprint, and the ending."""

    opening: bytes
    """What comes before the ID."""
    quote: bytes
    """What closes an ID or a fingerprint."""
    before_fingerprint: bytes
    line_end: bytes
    module_text: bytes
    """A format string for the module's ID, its fingerprint, and its two parts' fields."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self._suites: Memo[tuple[str, ...], bytes] = Memo(
            lambda suites: self.quote + self.fields({"suites": suites}, ("suites",))
        )
        self._schedules: dict[object, bytes] = {}

    def fields(self, fields: dict[str, Any], columns: tuple[str, ...]) -> bytes:
        """The fields, each after a comma. A format with fixed columns takes just those."""
        raise NotImplementedError

    def lines(self, matrix: Matrix, stage: str) -> Iterator[bytes]:
        if stage != "compile":
            return map(self.encode, matrix.strips())
        modules = groupby(matrix, lambda batch: batch.module)
        return (self._module(item, sum(len(b.group) for b in own)) for item, own in modules)

    def encode(self, strip: Strip) -> bytes:
        runs = self.columns(strip)
        columns = (runs.ids, runs.bodies, runs.fingerprints(), runs.layout.endings)
        return b"".join(chain.from_iterable(zip(repeat(self.opening), *columns, strict=False)))

    def body(self, execution: Execution, module: Module) -> bytes:
        name = self.fields({"name": NAME + execution.placement.name}, ("name",))
        placed = self.fields(execution.fields, _PLACED)
        return b"".join((self.quote, name, MODULE.encode(), placed, self.before_fingerprint))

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

    def module_texts(
        self, module_ids: list[bytes], imported: Import, compilations: list[Compilation]
    ) -> list[bytes]:
        digests = b"".join([compiled.digest for compiled in compilations])
        mixed = fingerprints.mixed(imported.digest * len(compilations), digests)
        text, first, kind = self.module_text, self._part(imported, _IMPORTED), type(self)
        return [
            text
            % (module_id, fingerprint, first, part.cache.get(kind) or self._part(part, _COMPILED))
            for module_id, fingerprint, part in zip(
                module_ids, fingerprints.spelled(mixed), compilations, strict=True
            )
        ]

    def _part(self, part: Import | Compilation, columns: tuple[str, ...]) -> bytes:
        if (encoded := part.cache.get(type(self))) is None:
            encoded = part.cache[type(self)] = self.fields(part.fields, columns)
        return encoded

    def _module(self, module: Module, runs: int) -> bytes:
        """A module in a run's place, which `run_matrix --stage compile` reads as one."""
        module_id, definition = module.id.encode(), module.definition
        return b"".join(
            (
                *(self.opening, module_id, self.quote),
                self.fields({"name": module.name}, ("name",)),
                *self.module_texts([module_id], definition.imported, [definition.compiled]),
                *(self.before_fingerprint, definition.fingerprint.encode(), self.quote),
                self.fields(
                    {"runner": compile_runner(module.build), "runs": runs}, _OF_COMPILE_JOB
                ),
                self.line_end,
            )
        )


class JsonLines(Lines):
    opening, quote, before_fingerprint, line_end = b'{"id":"', b'"', b',"fingerprint":"', b"}\n"
    module_text = b',"module_id":"%b","module_fingerprint":"%b"%b%b'

    def escape(self, text: str) -> bytes:
        return orjson.dumps(text)[1:-1]

    def fields(self, fields: dict[str, Any], columns: tuple[str, ...]) -> bytes:
        return b"," + orjson.dumps(fields)[1:-1]


class JsonItems(JsonLines):
    """The items of a JSON list, each after a comma and on a line of its own."""

    opening, line_end = b',\n{"id":"', b"}"


class CsvLines(Lines):
    """Lists and maps stand in their cells as JSON."""

    opening, quote, before_fingerprint, line_end = b"", b"", b",", b"\r\n"
    module_text = b",%b,%b%b%b"

    def escape(self, text: str) -> bytes:
        return orjson.dumps(text)[1:-1].replace(b'"', b'""')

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
    for batch in batches:
        lines = batch.module.build.catalog.derive(JsonLines).encode(Strip.of(batch))
        yield from map(orjson.loads, lines.splitlines())


def fingerprints_of(batch: Batch) -> list[str]:
    runs = batch.module.build.catalog.derive(JsonLines).columns(Strip.of(batch))
    return list(map(bytes.decode, runs.fingerprints()))
