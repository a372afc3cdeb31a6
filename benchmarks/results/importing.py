"""Files to stored results, for the command and the API alike."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO

from benchmarks.markup import printable
from benchmarks.questions.resolving import resolve_anywhere
from benchmarks.reports.result import pull_request_name
from benchmarks.results.arrivals import Arrival, arrival_of
from benchmarks.results.commits import commit_name
from benchmarks.results.files import read_file, read_time
from benchmarks.results.recording import Receipt, record_all
from benchmarks.results.spool import Spool
from benchmarks.results.stored import decode_details
from catalog.core.problems import BenchgridError

HELP = {
    "commit": "The commit that was measured, or any other label.",
    "commit_time": "Its place in histories, in ISO 8601. Default: its first result's.",
    "pull_request": "The pull request or side branch that was measured. Its results can be "
    "compared, and stay out of states and histories. Default: what run_matrix noted.",
    "run": "The ID of the run that Google Benchmark's JSON is the report of.",
}


def import_results(
    files: Iterable[tuple[str, IO[bytes]]],
    actor: str,
    *,
    commit: str | None = None,
    commit_time: str | None = None,
    pull_request: str | None = None,
    run: str | None = None,
    dry_run: bool = False,
) -> Receipt:
    """All of the files, each given with its name, or nothing. `HELP` describes the options."""
    labels = _Labels(commit, commit_time, pull_request)
    run_id = "" if run is None else resolve_anywhere(run, runs_only=True)["id"]
    arrivals, names, lines = Spool(Arrival), [], 0
    for name, file in files:
        sent = read_file(name, file, run_id)
        read = Spool(Arrival, (arrival_of(item, item.commit, item.commit_time) for item in sent))
        arrivals.extend(labels.put_on(item, name) for item in _standing(read))
        names.append(name)
        lines += len(read)
    receipt = record_all(arrivals, actor, printable(", ".join(names)), dry_run=dry_run)
    return receipt._replace(superseded=lines - len(arrivals))


class _Labels:
    """What the options say of every result."""

    def __init__(self, commit: str | None, time: str | None, pull_request: str | None) -> None:
        self._commit = "" if commit is None else commit_name(commit)
        self._time: datetime | None = None if time is None else read_time(time)
        self._pull_request = pull_request_name(pull_request or "")
        self._commits_seen: set[str] = set()

    def put_on(self, item: Arrival, file: str) -> Arrival:
        item.commit = commit_name(item.commit) if item.commit else self._commit
        if not item.commit:
            raise BenchgridError(f"{file}: give the commit that these results are for.")
        if self._commit not in ("", item.commit):
            raise BenchgridError(f"{file}: has results for {item.commit!r}, not {self._commit!r}.")
        self._commits_seen.add(item.commit)
        if self._time and len(self._commits_seen) > 1:
            raise BenchgridError("One commit time was given for the results of several commits.")
        item.commit_time = self._time or item.commit_time
        item.pull_request = self._pull_request or item.pull_request
        return item


def _standing(read: Spool[Arrival]) -> Iterator[Arrival]:
    """One file's results, less those that a resumed `run_matrix` replaced with a later line.

    Repeats of one measurement all stand, as do results that name their commit, like an export's.
    """
    last = {item.run_id: (n, _subject(item)) for n, item in enumerate(read) if not item.commit}
    for position, item in enumerate(read):
        if not item.commit:
            last_position, subject = last[item.run_id]
            if position < last_position and (item.status != "ok" or _subject(item) != subject):
                continue
        yield item


def _subject(item: Arrival) -> int:
    """What was measured, as a hash: there is one in memory for each run."""
    return hash((item.fingerprint, decode_details(item.details).means))
