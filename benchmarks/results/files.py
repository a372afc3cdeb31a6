"""Files of results, told apart by their content: our own forms, and Google Benchmark's."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import IO, Annotated, Any, get_args

import msgspec
from msgspec import Meta, Raw, Struct

from benchmarks.reports.decoding import decode, decode_lines, decode_report, utf8_lines
from benchmarks.reports.google_benchmark import read_google_benchmark
from benchmarks.reports.metrics import Metric, MetricName, ReportError
from benchmarks.reports.result import Result, Status, pull_request_name

MAX_FILE_BYTES = 2**30

Time = Annotated[datetime, Meta(tz=True)]

_Text: Any = str
_TextOrNull: Any = str | None
_MetricsOrNull: Any = dict[MetricName, Metric] | None
_LabelOrNull: Any = str | int | None
_ID = re.compile("[0-9a-f]{64}")
_LIST_FIELD = re.compile(rb'"(benchmarks|results)"\s*:\s*\[')
_STATUSES = get_args(Status)
_YEARS = range(1970, 9999)
_BLOCK_BYTES = 2**20
_LINES_THAT_TELL = 500


class Sent(Result, kw_only=True):
    """A result from outside. One from an export names its commit."""

    status: _Text
    commit: str = ""
    commit_time: Time | None = None
    # Many programs write null for what they lack.
    metrics: _MetricsOrNull = None
    fingerprint: _TextOrNull = ""
    error: _TextOrNull = ""
    log: _TextOrNull = ""
    pull_request: _LabelOrNull = ""

    def __post_init__(self) -> None:
        self.metrics, self.fingerprint = self.metrics or {}, self.fingerprint or ""
        self.error, self.log = self.error or "", self.log or ""
        self.pull_request = _pull_request_in(self.pull_request) if self.pull_request else ""
        self.status = self.status.strip().lower()
        if self.status not in _STATUSES:
            raise ValueError(f"the status is ok, failed or timeout, not {self.status[:100]!r}")
        super().__post_init__()
        self.id, self.fingerprint = self.id.strip().lower(), self.fingerprint.strip().lower()
        if not _ID.fullmatch(self.id):
            raise ValueError(f"{self.id[:100]!r} is not a run ID, which has 64 hex digits")
        if len(self.fingerprint) > 64 or not self.fingerprint.isprintable():
            raise ValueError(f"{self.fingerprint[:100]!r} is not a fingerprint")
        _check_year(self.finished_at)
        _check_year(self.commit_time)


class _Document(Struct, forbid_unknown_fields=True):
    """Results with the commit that they are for. Each is decoded only when its turn comes."""

    results: list[Raw]
    commit: str = ""
    commit_time: Time | None = None

    def __post_init__(self) -> None:
        _check_year(self.commit_time)


_LINE = msgspec.json.Decoder(Sent, strict=False)


def read_file(name: str, file: IO[bytes], run_id: str = "") -> Iterator[Sent]:
    """With `run_id`, the file is that run's report from Google Benchmark."""
    with _copy_within_limit(name, file) as copy:
        rest = utf8_lines(copy, name)
        first = list(islice(rest, _LINES_THAT_TELL))
        lines, opening = chain(first, rest), b"".join(first)
        if not run_id and not _is_one_document(opening):
            yield from decode_lines(lines, _LINE, name, "a result")
            return
        whole = io.BytesIO()
        whole.writelines(lines)
    del first, opening
    try:
        data = whole.getvalue()
        yield from [_google_result(data, run_id)] if run_id else _results_in(data)
    except ReportError as error:
        raise ReportError(f"{name}: {error}") from error


def read_time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text.strip())
    except ValueError:
        time = None
    if time is None or time.tzinfo is None or time.year not in _YEARS:
        raise ReportError(
            f"{text[:100]!r} is not a time with its zone, as in 2025-03-01T12:00:00Z."
        )
    return time


@contextmanager
def _copy_within_limit(name: str, file: IO[bytes]) -> Iterator[io.BufferedReader]:
    """Only reading tells the size of a pipe, and one that is too long must be refused quickly."""
    with SpooledTemporaryFile(_BLOCK_BYTES) as copy:
        while block := file.read(_BLOCK_BYTES):
            copy.write(block)
            if copy.tell() > MAX_FILE_BYTES:
                raise ReportError(f"{name}: is larger than {MAX_FILE_BYTES // 2**20} MiB")
        copy.seek(0)
        yield io.BufferedReader(copy)


def _is_one_document(opening: bytes) -> bool:
    return bool(re.match(rb"\s*(\[|\{\s*\n)", opening) or _LIST_FIELD.search(opening))


def _results_in(data: bytes) -> Iterator[Sent]:
    if re.match(rb"\s*\[", data):
        document = _Document(decode(data, list[Raw]))
    elif not (field := _LIST_FIELD.search(data)):
        document = _Document([Raw(data)])
    elif field[1] == b"benchmarks":
        raise ReportError("Google Benchmark's JSON names no run. Give the run's ID with it.")
    else:
        document = decode(data, _Document)
    for number, text in enumerate(document.results, 1):
        try:
            result = decode(bytes(text), Sent)
        except ReportError as error:
            raise ReportError(f"result {number}: {error}") from error
        result.commit = result.commit or document.commit
        result.commit_time = result.commit_time or document.commit_time
        yield result


def _check_year(time: datetime | None) -> None:
    if time and time.year not in _YEARS:
        raise ValueError(f"{time.isoformat()} is not a plausible time")


def _pull_request_in(field: str | int) -> str:
    try:
        return pull_request_name(str(field))
    except ReportError as error:
        raise ValueError(error) from error  # The decoder adds the place to this kind.


def _google_result(data: bytes, run_id: str) -> Sent:
    """A report of a failure, or an empty one, is a failed result. Anything else is refused."""
    report = decode_report(data, object) if data.strip() else {"benchmarks": []}
    if not isinstance(report, dict) or "benchmarks" not in report:
        raise ReportError(
            "has no `benchmarks`. A run's ID is given only with Google Benchmark's JSON."
        )
    result = Sent(id=run_id, status="failed")
    if isinstance(context := report.get("context"), dict):
        result.host = str(context.get("host_name") or "")
        with suppress(ReportError):  # Old versions write the date without its zone.
            result.finished_at = read_time(str(context.get("date")))
    try:
        result.metrics, result.status = read_google_benchmark(data), "ok"
    except ReportError as error:
        result.error = str(error)
    return result
