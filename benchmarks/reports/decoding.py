"""JSON and JSON Lines as typed values, or an error that says where they are not."""

import codecs
import io
import json
import re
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
        return msgspec.json.decode(data, type=shape, strict=False)
    except _MALFORMED as error:
        raise ReportError(_cause(error, data)) from error


def decode_report(data: bytes, shape: type[T]) -> T:
    """A tool may write NaN or Infinity, which JSON lacks, beside good figures. They become null."""
    try:
        document = json.loads(data, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        raise ReportError(f"it is not JSON: {error}" if data.strip() else "it is empty") from error
    return decode(json.dumps(document).encode(), shape)


def decode_lines(
    lines: Iterable[bytes], decoder: "msgspec.json.Decoder[T]", place: str, noun: str
) -> Iterator[T]:
    for number, line in enumerate(lines, 1):
        if line := line.removeprefix(codecs.BOM_UTF8).strip():
            try:
                yield decoder.decode(line)
            except _MALFORMED as error:
                cause = _cause(error, line)
                raise ReportError(f"{place}, line {number}: not {noun}: {cause}") from error


def _cause(error: Exception, data: bytes) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "JSON must be saved as UTF-8"
    if offset := re.search(r"\(byte (\d+)\)$", str(error)):
        start = int(offset[1])
        return f"{error}, at {data[start : start + 20].decode(errors='replace')!r}"
    return str(error)
