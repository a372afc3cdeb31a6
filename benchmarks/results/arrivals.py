"""A result on its way into the store: checked, and encoded as its row will be."""

import hashlib
from datetime import datetime
from operator import attrgetter

import msgspec

from benchmarks.reports.result import Result
from benchmarks.results.stored import Details

_canonical = msgspec.json.Encoder(order="sorted").encode
_details_of = attrgetter(*Details.__struct_fields__)


class Arrival(msgspec.Struct, array_like=True, gc=False):
    run_id: str
    commit: str
    commit_time: datetime | None
    pull_request: str
    finished_at: datetime | None
    status: str
    fingerprint: str
    duration_seconds: float | None
    metrics: str
    details: str
    digest: int
    """Covers the time and the figures, which tell a second measurement from the same sent again."""


def arrival_of(result: Result, commit: str, commit_time: datetime | None) -> Arrival:
    metrics = _canonical(result.metrics).decode()
    details = _canonical(Details(*_details_of(result))).decode()
    outcome = (result.status, result.fingerprint, result.duration_seconds, metrics, details)
    sent = _canonical((result.finished_at and result.finished_at.timestamp(), *outcome))
    digest = int.from_bytes(hashlib.blake2b(sent, digest_size=8).digest(), signed=True)
    return Arrival(
        result.id, commit, commit_time, result.pull_request, result.finished_at, *outcome, digest
    )
