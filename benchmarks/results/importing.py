"""Files to stored results, for the command and the API alike."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from benchmarks.questions.resolving import resolve_anywhere
from benchmarks.results.commits import commit_name
from benchmarks.results.files import Sent, read_file, read_time
from benchmarks.results.recording import Delivery, Receipt, record_all
from catalog.core.problems import BenchgridError
from catalog.files.source import Source

HELP = {
    "commit": "The commit that was measured, or any other label.",
    "commit_time": "Its place in histories, in ISO 8601. Default: its first result's.",
    "run": "The ID of the run that Google Benchmark's JSON is the report of.",
}


def import_results(
    sources: Iterable[Source],
    *,
    commit: str | None = None,
    commit_time: str | None = None,
    run: str | None = None,
    dry_run: bool = False,
) -> Receipt:
    """All of the files, or nothing. `run` is the ID that Google Benchmark's reports are for."""
    given = "" if commit is None else commit_name(commit)
    time = None if commit_time is None else read_time(commit_time)
    run_id = "" if run is None else resolve_anywhere(run, runs_only=True)["id"]
    results: dict[str, list[Sent]] = defaultdict(list)
    times: dict[str, datetime | None] = {}
    superseded = 0
    for source in sources:
        read = read_file(source, run_id)
        standing = _standing(read)
        superseded += len(read) - len(standing)
        for result in standing:
            name = commit_name(result.commit) if result.commit else given
            if not name:
                raise BenchgridError(f"{source.name}: give the commit that these results are for.")
            if given and name != given:
                raise BenchgridError(f"{source.name}: has results for {name!r}, not {given!r}.")
            results[name].append(result)
            times[name] = time or result.commit_time or times.get(name)
    if time and len(results) > 1:
        raise BenchgridError("One commit time was given for the results of several commits.")
    deliveries = [Delivery(results[name], name, times[name]) for name in results]
    return record_all(deliveries, dry_run=dry_run)._replace(superseded=superseded)


def _standing(results: list[Sent]) -> list[Sent]:
    """One file's results, less those that a resumed `run_matrix` replaced with a later line.

    Repeats of one measurement all stand, as do results that name their commit, like an export's.
    """
    last = {result.id: result for result in results if not result.commit}
    return [result for result in results if result.commit or _stands(result, last[result.id])]


def _stands(result: Sent, last: Sent) -> bool:
    return result is last or (result.status == "ok" and _subject(result) == _subject(last))


def _subject(result: Sent) -> tuple[object, ...]:
    return result.fingerprint, result.model_hash, result.tool_versions
