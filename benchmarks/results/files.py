"""Files of results, told apart by their content: our own forms, and Google Benchmark's."""

import json
import re
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from benchmarks.reports.decoding import decode, decode_lines
from benchmarks.reports.google_benchmark import read_google_benchmark
from benchmarks.reports.metrics import Metric, MetricName, ReportError
from benchmarks.reports.result import Result
from catalog.files.source import Source

MAX_FILE_BYTES = 2**30

Time = Annotated[datetime, Meta(tz=True)]

_TextOrNull: Any = str | None
_MetricsOrNull: Any = dict[MetricName, Metric] | None
_ID = re.compile("[0-9a-f]{64}")
_YEARS = range(1970, 9999)


class Sent(Result, kw_only=True):
    """A result from outside. One from an export names its commit."""

    commit: str = ""
    commit_time: Time | None = None
    # Many programs write null for what they lack.
    metrics: _MetricsOrNull = None
    fingerprint: _TextOrNull = ""
    error: _TextOrNull = ""
    log: _TextOrNull = ""

    def __post_init__(self) -> None:
        self.metrics, self.fingerprint = self.metrics or {}, self.fingerprint or ""
        self.error, self.log = self.error or "", self.log or ""
        super().__post_init__()
        self.id, self.fingerprint = self.id.strip().lower(), self.fingerprint.strip().lower()
        if not _ID.fullmatch(self.id):
            raise ValueError(f"{self.id[:100]!r} is not a run ID, which has 64 hex digits")
        if len(self.fingerprint) > 64 or not self.fingerprint.isprintable():
            raise ValueError(f"{self.fingerprint[:100]!r} is not a fingerprint")
        for time in (self.finished_at, self.commit_time):
            if time and time.year not in _YEARS:
                raise ValueError(f"{time.isoformat()} is not a plausible time")


class Upload(Struct, forbid_unknown_fields=True):
    """Results with the commit that they are for."""

    results: list[Sent]
    commit: str = ""
    commit_time: Time | None = None


_LINE = msgspec.json.Decoder(Sent, strict=False)


def read_file(source: Source, run_id: str = "") -> list[Sent]:
    """With `run_id`, the file is that run's report from Google Benchmark."""
    data = source.text().encode()
    first_line = data.lstrip().partition(b"\n")[0].strip()
    try:
        if run_id:
            return [_google_result(data, run_id)]
        if first_line.startswith(b"["):
            return decode(data, list[Sent])
        if re.search(rb'"benchmarks"\s*:\s*\[', data):
            raise ReportError("Google Benchmark's JSON names no run. Give the run's ID with it.")
        if re.search(rb'"results"\s*:\s*\[', data):
            return _with_commit(decode(data, Upload))
        if first_line == b"{":
            return [decode(data, Sent)]
    except ReportError as error:
        raise ReportError(f"{source.name}: {error}") from error
    if not first_line:
        return []  # What a shard without runs leaves.
    return list(decode_lines(data.splitlines(), _LINE, source.name, "a result"))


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


def _with_commit(upload: Upload) -> list[Sent]:
    for result in upload.results:
        result.commit = result.commit or upload.commit
        result.commit_time = result.commit_time or upload.commit_time
    return upload.results


def _google_result(data: bytes, run_id: str) -> Sent:
    """A report of a failure, or an empty one, is a failed result. Anything else is refused."""
    try:
        # Only the standard library reads the NaN that such a report may hold.
        report = json.loads(data) if data.strip() else {"benchmarks": []}
    except (ValueError, RecursionError) as error:
        raise ReportError(f"is not Google Benchmark's JSON: {error}") from error
    if not isinstance(report, dict) or "benchmarks" not in report:
        raise ReportError(
            "has no `benchmarks`. A run's ID is given only with Google Benchmark's JSON."
        )
    result = Sent(id=run_id, status="failed")
    if isinstance(context := report.get("context"), dict):
        result.host = str(context.get("host_name") or "").encode(errors="replace").decode()
        with suppress(ReportError):  # Old versions write the date without its zone.
            result.finished_at = read_time(str(context.get("date")))
    try:
        result.metrics, result.status = read_google_benchmark(data), "ok"
    except ReportError as error:
        result.error = str(error)
    return result
