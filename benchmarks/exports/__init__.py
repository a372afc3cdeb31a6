"""Runs to bytes. Commands and the API stream the same chunks, from `requests.prepare`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from benchmarks.exports import lines
from benchmarks.exports.ci.jobs import Service
from benchmarks.exports.ci.services import SERVICES
from benchmarks.exports.iree.compilation import compilation_export
from benchmarks.exports.iree.execution import execution_export
from benchmarks.exports.options import Options
from benchmarks.matrix import Matrix

_CHUNK_BYTES = 2**16


class Format(NamedTuple):
    write: Callable[[Matrix, Options], Iterable[bytes]]
    content_type: str
    suffix: str


STREAMED = {
    "jsonl": Format(lines.json_lines, "application/x-ndjson", "jsonl"),
    "json": Format(lines.json_array, "application/json", "json"),
    "csv": Format(lines.csv_table, "text/csv; charset=utf-8", "csv"),
    "iree-execution": Format(execution_export, "application/json", "json"),
    "iree-compilation": Format(compilation_export, "application/json", "json"),
}
FORMATS: dict[str, Format | Service] = {**STREAMED, **SERVICES}


def export(matrix: Matrix, format_name: str, options: Options | None = None) -> Iterator[bytes]:
    """In one of `STREAMED`. The first chunk is made now, so that what can fail has failed."""
    chunks = _in_chunks(STREAMED[format_name].write(matrix, options or Options()))
    return chain([next(chunks, b"")], chunks)


def _in_chunks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Few large writes: each one costs a system call, or a frame of a chunked reply."""
    waiting, size = [], 0
    for piece in pieces:
        waiting.append(piece)
        size += len(piece)
        if size >= _CHUNK_BYTES:
            yield b"".join(waiting)
            waiting, size = [], 0
    if waiting:
        yield b"".join(waiting)
