"""The schemas of results and of a comparison."""

from typing import get_args

from benchmarks.reports.result import Status
from benchmarks.results.stored import ENTRY_COLUMNS
from benchmarks.results.verdicts import Verdict
from catalog.api.schemas import (
    ANYTHING,
    BOOLEAN,
    INTEGER,
    NUMBER,
    TEXT,
    TIME,
    WORDS,
    either,
    list_of,
    map_of,
    nullable,
    one_of,
    record,
)

_METRIC = record(
    "Metric",
    {"higher_is_better": BOOLEAN, "spread": NUMBER, "count": INTEGER},
    value=NUMBER,
    unit=TEXT,
)
_REQUIRED = {"id": TEXT, "status": one_of(*get_args(Status))}
_COMMIT = {"commit": TEXT, "commit_time": TIME}
_OPTIONAL = {
    **dict.fromkeys(("name", "fingerprint", "error", "host", "model_hash", "log"), TEXT),
    "pull_request": TEXT,
    "metrics": map_of(_METRIC),
    "tool_versions": map_of(TEXT),
    "duration_seconds": NUMBER,
    "finished_at": TIME,
}
_RESULT = record("SentResult", _OPTIONAL | _COMMIT, **_REQUIRED) | {"additionalProperties": True}
_GOOGLE = record("GoogleBenchmark", benchmarks=list_of(ANYTHING)) | {"additionalProperties": True}

SENT = either(_RESULT, list_of(_RESULT), record("", _COMMIT, results=list_of(_RESULT)), _GOOGLE)
RECORDED = record(
    "Result", _OPTIONAL, **_REQUIRED, **_COMMIT, **dict.fromkeys(ENTRY_COLUMNS, nullable(TEXT))
)
RECEIPT = record(
    "Receipt",
    commits=WORDS,
    **dict.fromkeys(("recorded", "duplicates", "failed", "outdated", "superseded"), INTEGER),
    of_pull_requests=INTEGER,
    upload=nullable(INTEGER),
)
UPLOAD = record(
    "Upload",
    id=INTEGER,
    time=TIME,
    actor=TEXT,
    files=TEXT,
    commit=TEXT | {"description": "Empty if it had several."},
    count=INTEGER,
    withdrawn_at=nullable(TIME),
    withdrawn_by=TEXT,
)

_VERDICTS = [verdict.value for verdict in Verdict]
_CHANGE = record(
    metric=TEXT,
    verdict=one_of(*_VERDICTS),
    base=NUMBER,
    head=NUMBER,
    unit=TEXT,
    change_percent=nullable(NUMBER) | {"description": "Null for a change from zero."},
    noise_percent=nullable(NUMBER),
)
_JUDGED = record(
    "JudgedRun",
    id=TEXT,
    name=TEXT,
    verdict=one_of(*_VERDICTS),
    threshold_percent=NUMBER,
    redefined=BOOLEAN,
    changes=list_of(_CHANGE),
    error=TEXT,
)
COMPARISON = record(
    "Comparison",
    base=TEXT,
    head=TEXT,
    passed=BOOLEAN,
    counts=record(**dict.fromkeys(_VERDICTS, INTEGER)),
    **dict.fromkeys(_VERDICTS, list_of(_JUDGED)),
)
