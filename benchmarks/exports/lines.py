"""A run as one line of JSON or CSV, both from the same fields."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import orjson

from benchmarks.exports.options import Options
from benchmarks.exports.stencils import Stencilled, Values, fingerprint
from benchmarks.matrix import Batch, Matrix
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.holes import hole
from benchmarks.matrix.modules import Compilation, Import, Module
from benchmarks.matrix.placements import Execution, Group
from benchmarks.matrix.shares import compile_runner
from catalog.core.cells import as_text_cell
from catalog.core.frozen import Catalog

_NAME, _MODULE = hole("name"), hole("module").encode()

_IDENTITY = ("name", "fingerprint")
_MODULE_IDENTITY = ("module_id", "module_fingerprint")
_IMPORTED = ("model", "import_config", "source", "checksum", "import", "import_env", "import_files")
_COMPILED = ("compile_config", "toolchain", "backend", "compile", "compile_env", "compile_files")
_PLACED = ("execution_config", "device", "input", "axes", "run", "run_env", "run_files", "options")
_SCHEDULED = ("runner", "timeout_minutes")
CSV_COLUMNS = (
    *("id", *_IDENTITY, *_MODULE_IDENTITY, *_IMPORTED, *_COMPILED, *_PLACED),
    *("suites", *_SCHEDULED),
)
_NEEDED = ("runner", "runs")
_MODULE_COLUMNS = ("id", *_IDENTITY, *_MODULE_IDENTITY, *_IMPORTED, *_COMPILED, *_NEEDED)


class Lines(Stencilled):
    after_id: bytes
    line_end: bytes
    module_identity: bytes
    """The module's ID and fingerprint, as a format string."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self._suites: Memo[tuple[str, ...], bytes] = Memo(
            lambda suites: self.fields({"suites": suites}, ("suites",))
        )
        self._schedules: dict[object, bytes] = {}

    def fields(self, fields: dict[str, Any], columns: tuple[str, ...]) -> bytes:
        """The fields, each after a comma. A format with fixed columns takes just those."""
        raise NotImplementedError

    def escape_name(self, name: str) -> bytes:
        return self.escape(name)

    def lines(self, matrix: Matrix, stage: str) -> Iterator[bytes]:
        if stage != "compile":
            return map(self.encode, matrix)
        modules = groupby(matrix, lambda batch: batch.module)
        return (self._module(item, sum(len(b.group) for b in own)) for item, own in modules)

    def _module(self, module: Module, runs: int) -> bytes:
        """A module in a run's place, which `run_matrix --stage compile` reads as one."""
        identity = {"name": module.name, "fingerprint": module.definition.fingerprint}
        needed = {"runner": compile_runner(module.build), "runs": runs}
        head = self.opening + module.id.encode() + self.after_id + self.fields(identity, _IDENTITY)
        body = self.own_values(module)[b"module"]
        return head + body + self.fields(needed, _NEEDED) + self.line_end

    def body(self, execution: Execution, module: Module) -> bytes:
        identity = {"name": _NAME + execution.placement.name, "fingerprint": fingerprint(execution)}
        placed = self.fields(execution.fields, _PLACED)
        return self.after_id + self.fields(identity, _IDENTITY) + _MODULE + placed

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

    def own_values(self, module: Module) -> Values:
        definition = module.definition
        identity = self.module_identity % (module.id.encode(), definition.fingerprint.encode())
        imported = self._part(definition.imported, _IMPORTED)
        compiled = self._part(definition.compiled, _COMPILED)
        return {b"name": self.escape_name(module.name), b"module": identity + imported + compiled}

    def _part(self, part: Import | Compilation, columns: tuple[str, ...]) -> bytes:
        if (encoded := part.cache.get(type(self))) is None:
            encoded = part.cache[type(self)] = self.fields(part.fields, columns)
        return encoded


class JsonLines(Lines):
    opening, after_id, line_end = b'{"id":"', b'"', b"}\n"
    module_identity = b',"module_id":"%b","module_fingerprint":"%b"'

    def escape(self, text: str) -> bytes:
        return orjson.dumps(text)[1:-1]

    def fields(self, fields: dict[str, Any], columns: tuple[str, ...]) -> bytes:
        return b"," + orjson.dumps(fields)[1:-1]


class JsonItems(JsonLines):
    """The items of a JSON list, each after a comma and on a line of its own."""

    opening, line_end = b',\n{"id":"', b"}"


class CsvLines(Lines):
    """Lists and maps stand in their cells as JSON."""

    opening, after_id, line_end = b"", b"", b"\r\n"
    module_identity = b",%b,%b"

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
        lines = batch.module.build.catalog.derive(JsonLines).encode(batch)
        yield from map(orjson.loads, lines.splitlines())
