"""A run as one line of JSON or CSV, both from the same fields."""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from benchmarks.exports.stencils import Stencilled, Values, fingerprint
from benchmarks.matrix import Batch, Matrix
from benchmarks.matrix.cache import Memo
from benchmarks.matrix.holes import hole
from benchmarks.matrix.modules import Compilation, Import, Module
from benchmarks.matrix.placements import Execution, Group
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


def json_lines(matrix: Matrix) -> Iterator[bytes]:
    return map(matrix.catalog.derive(JsonLines).encode, matrix)


def json_array(matrix: Matrix) -> Iterator[bytes]:
    items = map(matrix.catalog.derive(JsonItems).encode, matrix)
    yield b"[" + next(items, b"")[1:]
    yield from items
    yield b"\n]\n"


def csv_table(matrix: Matrix) -> Iterator[bytes]:
    yield ",".join(CSV_COLUMNS).encode() + CsvLines.line_end
    yield from map(matrix.catalog.derive(CsvLines).encode, matrix)


def records(batches: Iterable[Batch]) -> Iterator[dict[str, Any]]:
    """The runs as maps, read back from their JSON so that there is one definition of a run."""
    for batch in batches:
        lines = batch.module.build.catalog.derive(JsonLines).encode(batch)
        yield from map(orjson.loads, lines.splitlines())
