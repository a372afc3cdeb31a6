"""JSON that a tool wrote, as typed values."""

import codecs
from typing import TypeVar

import msgspec

from benchmarks.reports.metrics import ReportError

T = TypeVar("T")


def decode(data: bytes, shape: type[T]) -> T:
    """Numbers may be written as text, as some tools do."""
    try:
        return msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ReportError(str(error) if data.strip() else "it is empty") from error
