"""A stored result, as it is read back."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import F, QuerySet
from msgspec import Struct

from benchmarks.models import Commit, Measurement
from benchmarks.reports.metrics import Metric
from benchmarks.reports.result import Result
from benchmarks.results.bulk import among
from catalog.core.entries import Entry

ENTRY_COLUMNS = ("model", "compile_config", "execution_config", "device")
"""The columns of `Series` that hold an entry's ID. Each is named like that entry's filter."""


class Details(Struct, omit_defaults=True):
    """The fields of a result that no query looks into."""

    error: str = ""
    host: str = ""
    model_hash: str = ""
    tool_versions: dict[str, str] = {}
    log: str = ""

    @property
    def means(self) -> Hashable:
        """The model file and the tools. Results with others are not repeats of this one."""
        return self.model_hash, frozenset(self.tool_versions.items())


class Recorded(Result, kw_only=True):
    commit: str
    commit_time: datetime


decode_metrics = msgspec.json.Decoder(dict[str, Metric]).decode
decode_details = msgspec.json.Decoder(Details).decode

_COLUMNS = {
    "id": "series__run_id",
    "name": "series__name",
    "commit": "commit__name",
    "commit_time": "commit_time",
    "pull_request": "pull_request",
    "finished_at": "finished_at",
    "duration_seconds": "duration_seconds",
    "status": "status",
    "fingerprint": "fingerprint",
}


def id_or_blank(entry: Entry | None) -> str:
    """An entry in a column of `Series`, where a stage that is left out is blank."""
    return entry.id if entry else ""


def results_at(commit: Commit, series: Iterable[int]) -> QuerySet[Measurement]:
    """At a cost that follows the number of series, however many results the commit has."""
    results = Measurement.objects.filter(series__in=among(series), commit_time=commit.time)
    # The sum hides the commit's index. PostgreSQL takes a new commit to be empty, and would read
    # all of it for each chunk of series.
    return results.alias(of=F("commit") + 0).filter(of=commit.pk)


def recorded(results: QuerySet[Measurement]) -> list[Recorded]:
    return [result for result, _ in recorded_with(results, ())]


def recorded_with(
    results: QuerySet[Measurement], extra: Sequence[str]
) -> Iterator[tuple[Recorded, list[Any]]]:
    """Each result with the values of some further columns."""
    rows = results.values_list("metrics", "details", *_COLUMNS.values(), *extra)
    for metrics, details, *values in rows:
        result = Recorded(
            metrics=decode_metrics(metrics),
            **msgspec.structs.asdict(decode_details(details)),
            **dict(zip(_COLUMNS, values, strict=False)),
        )
        yield result, values[len(_COLUMNS) :]
