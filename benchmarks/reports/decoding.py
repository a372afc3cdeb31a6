"""JSON and JSON Lines as typed values, or an error that says where they are not."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator
from typing import TypeVar

import msgspec

from benchmarks.reports.metrics import ReportError

T = TypeVar("T")

_MALFORMED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def utf8_lines(file: io.BufferedReader, place: str) -> Iterator[bytes]:
    """From any encoding that JSON allows, such as the UTF-16 that PowerShell writes."""
    encoding = json.detect_encoding(file.peek(4))
    try:
        for line in io.TextIOWrapper(file, encoding, "surrogateescape"):
            yield line.encode(errors="surrogateescape")
    except UnicodeError as error:
        raise ReportError(f"{place}: is not text in {encoding}") from error


def decode(data: bytes, shape: type[T]) -> T:
    """Numbers may be written as text, as some tools do."""
    try:
        return msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=shape, strict=False)
    except _MALFORMED as error:
        raise ReportError(_cause(error) if data.strip() else "it is empty") from error


def decode_lines(
    lines: Iterable[bytes], decoder: "msgspec.json.Decoder[T]", place: str, noun: str
) -> Iterator[T]:
    for number, line in enumerate(lines, 1):
        if line := line.removeprefix(codecs.BOM_UTF8).strip():
            try:
                yield decoder.decode(line)
            except _MALFORMED as error:
                raise ReportError(f"{place}, line {number}: not {noun}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    return "JSON must be saved as UTF-8" if isinstance(error, UnicodeDecodeError) else str(error)
