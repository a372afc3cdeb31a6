"""The outcome of one run: a line of the file that `run_matrix --output` writes."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from benchmarks.reports.decoding import decode_lines
from benchmarks.reports.metrics import Metric, MetricName, ReportError, why_empty

Status = Literal["ok", "failed", "timeout"]


class Result(Struct, kw_only=True, omit_defaults=True):
    """Has metrics exactly when its status is `ok`: an empty measurement becomes a failure."""

    id: str
    fingerprint: str = ""
    status: Status
    name: str = ""
    metrics: dict[MetricName, Metric] = {}
    error: str = ""
    """Why the status is not `ok`, in a line."""
    tool_versions: dict[str, str] = {}
    model_hash: str = ""
    """The SHA-256 of the model file that was really used."""
    duration_seconds: Annotated[float, Meta(ge=0)] | None = None
    """How long the run stage took."""
    host: str = ""
    pull_request: str = ""
    """Empty for the main line."""
    finished_at: Annotated[datetime, Meta(tz=True)] | None = None
    log: str = ""
    """The end of the commands' output."""

    def __post_init__(self) -> None:
        if self.status == "ok" and (reason := why_empty(self.metrics)):
            self.status, self.error = "failed", reason
        if self.status != "ok":
            self.metrics = {}


_DECODER = msgspec.json.Decoder(Result, strict=False)


def pull_request_name(text: str) -> str:
    """Outside a pull request, CI services leave their variable empty or, as Buildkite, `false`."""
    name = text.strip()
    if len(name) > 255 or not name.isprintable():
        raise ReportError(f"A pull request is up to 255 printable characters, not {text[:100]!r}.")
    return "" if name.lower() == "false" else name


def result_line(result: Result) -> bytes:
    return msgspec.json.encode(result) + b"\n"


def read_results(lines: Iterable[bytes], place: str) -> list[Result]:
    """One result for each ID. A run that was tried again has several lines, and the last counts."""
    results = decode_lines(lines, _DECODER, place, "a result")
    return list({result.id: result for result in results}.values())
