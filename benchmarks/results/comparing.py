"""Two commits' results, set against each other and against what was planned."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.filters import Filters
from benchmarks.models import Series
from benchmarks.results.attempts import Attempts
from benchmarks.results.bulk import among
from benchmarks.results.commits import find_commit
from benchmarks.results.noise import DEFAULT_THRESHOLD_PERCENT
from benchmarks.results.selecting import planned_matrix, selected_series
from benchmarks.results.spool import Spool, in_chunks
from benchmarks.results.verdicts import Judged, Verdict, judge
from catalog.core import shapes
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError, suggest
from catalog.core.shapes.base import reading_field

FAILING = (Verdict.REGRESSED, Verdict.NEWLY_FAILED, Verdict.MISSING)
UNMEASURED_LISTED = 1000
HELP = {
    "base": "The commit to compare with.",
    "head": "The commit to judge.",
    "threshold": "The smallest change that counts, in percent, where no rule sets one. "
    f"Default: {DEFAULT_THRESHOLD_PERCENT:g}.",
    "fail_on": f"The verdicts that fail the comparison, or `none`. Default: {','.join(FAILING)}.",
}

_MOVED = {Verdict.REGRESSED, Verdict.IMPROVED, Verdict.INCONCLUSIVE}
_COMPARED = {*_MOVED, Verdict.UNCHANGED, Verdict.FIXED, Verdict.NEWLY_FAILED}


@dataclass(frozen=True)
class Comparison:
    base: str
    head: str
    counts: dict[Verdict, int]
    runs: dict[Verdict, list[Judged]]
    """The largest changes first. Of the unmeasured, which may be a whole matrix, only the first,
    and of the unchanged only those that were redefined."""
    unchanged: Spool[Judged]
    """All of them, in the matrix's order."""
    fail_on: tuple[Verdict, ...]

    @property
    def failures(self) -> list[Verdict]:
        return [verdict for verdict in self.fail_on if self.counts[verdict]]


def compare(
    base: str, head: str, filters: Filters, threshold: str | None = None, fail_on: str | None = None
) -> Comparison:
    """The arguments are text, as `HELP` describes them."""
    percent = DEFAULT_THRESHOLD_PERCENT if threshold is None else _read_percent(threshold)
    failing = FAILING if fail_on is None else _read_verdicts(fail_on)
    old, new = find_commit(base), find_commit(head)
    if old == new:
        raise BenchgridError(f"Nothing to compare: both commits are {old}.")
    attempts = Attempts(old, new)
    judging = _Judging(attempts, attempts.measured(selected_series(filters)))
    for chunk in in_chunks(judging.runs_to_judge(filters, percent)):
        judging.judge(chunk)
    if not judging.compared:
        raise BenchgridError(
            f"Nothing to compare: {judging.at_base:,} of the selected runs have a result at {old} "
            f"and {judging.at_head:,} at {new}, but none can be judged from the one to the other."
        )
    counts = {verdict: judging.counts[verdict] for verdict in Verdict}
    for runs in judging.listed.values():
        runs.sort(key=_largest_change, reverse=True)
    return Comparison(old.name, new.name, counts, judging.listed, judging.unchanged, failing)


class _Judging:
    """Takes the runs a chunk at a time, so that only their verdicts add up in memory."""

    def __init__(self, attempts: Attempts, measured: dict[str, int]) -> None:
        self._attempts, self._waiting = attempts, measured
        self.listed: dict[Verdict, list[Judged]] = {verdict: [] for verdict in Verdict}
        self.unchanged = Spool(Judged)
        self.counts: Counter[Verdict] = Counter()
        self.at_base = self.at_head = self.compared = 0

    def runs_to_judge(self, filters: Filters, default: float) -> Iterator[tuple[int, Judged]]:
        """Each with the key of its series. The unmeasured are counted on the way."""
        unmeasured = self.listed[Verdict.UNMEASURED]
        for batch in planned_matrix(filters):
            ids = batch.ids()
            if len(unmeasured) >= UNMEASURED_LISTED and self._waiting.keys().isdisjoint(ids):
                self.counts[Verdict.UNMEASURED] += len(ids)
                continue
            for run_id, name, effect in zip(ids, batch.names(), batch.group.effects, strict=True):
                run = Judged(run_id, name, Verdict.UNMEASURED, effect.threshold_percent or default)
                if run_id in self._waiting:
                    yield self._waiting.pop(run_id), run
                    continue
                self.counts[Verdict.UNMEASURED] += 1
                if len(unmeasured) < UNMEASURED_LISTED:
                    unmeasured.append(run)
        # A run that has left the matrix since is still judged, but nobody misses it.
        left = Series.objects.filter(pk__in=among(self._waiting.values()))
        at_head = self._attempts.at_head(left).values_list("run_id", "pk", "name")
        for run_id, key, name in sorted(at_head):
            yield key, Judged(run_id, name, Verdict.UNMEASURED, default)

    def judge(self, chunk: list[tuple[int, Judged]]) -> None:
        before, after = self._attempts.at_both([key for key, _ in chunk])
        for key, run in chunk:
            was, now = before.get(key, []), after.get(key, [])
            run.verdict, run.changes = judge(was, now, run.threshold_percent)
            run.redefined = bool(was and now) and was[-1].fingerprint != now[-1].fingerprint
            run.error = now[-1].error if now else ""
        # A history can only matter to the few runs that moved by their threshold.
        moved = {key: run for key, run in chunk if run.verdict in _MOVED}
        for key, earlier in self._attempts.earlier(list(moved)).items():
            run = moved[key]
            run.verdict, run.changes = judge(
                before[key], after[key], run.threshold_percent, earlier
            )

        self.at_base += len(before)
        self.at_head += len(after)
        self.compared += sum(run.verdict in _COMPARED and key in before for key, run in chunk)
        self.counts.update(run.verdict for _, run in chunk)
        self.unchanged.extend(run for _, run in chunk if run.verdict is Verdict.UNCHANGED)
        for _, run in chunk:
            if run.verdict is not Verdict.UNCHANGED or run.redefined:
                self.listed[run.verdict].append(run)


def _read_percent(text: str) -> float:
    with reading_field("threshold"):
        return shapes.Positive().read(text.strip().removesuffix("%"), Catalog())


def _read_verdicts(text: str) -> tuple[Verdict, ...]:
    """From a list with commas, or `none`."""
    names = [name.strip().lower().replace("-", "_") for name in text.split(",")]
    if names == ["none"]:
        return ()
    for name in names:
        if name not in list(Verdict):
            raise BenchgridError(f"Unknown verdict {name[:100]!r}.{suggest(name, Verdict)}")
    return tuple(map(Verdict, dict.fromkeys(names)))


def _largest_change(run: Judged) -> float:
    sizes = (abs(change.change_percent) for change in run.changes if change.verdict == run.verdict)
    return max(sizes, default=0)
