"""The runs that differ between two catalogs, grouped by the edits that caused it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import orjson

from benchmarks.diffs.causes import EXAMPLES, Cause, Causes, Portion
from benchmarks.diffs.edits import Edits
from benchmarks.diffs.sides import compared_matrices
from benchmarks.diffs.wording import as_markdown, as_text
from benchmarks.filters import Filters
from benchmarks.matrix import Batch, Matrix
from benchmarks.matrix.cache import StreamMemo
from benchmarks.matrix.changes.runs import VERDICTS, RowChange, Verdict, row_changes
from benchmarks.matrix.modules import Module, Source
from benchmarks.snapshots.storage import LIVE
from benchmarks.snapshots.versions import catalog_named

_RUNS_KEPT = 2_000_000
_RUNS_TO_A_CELL = 20
"""A cell takes about as much memory as so many of its runs."""


def diff(old: str, new: str = LIVE, filters: Filters | None = None) -> "Diff":
    """Each side is a snapshot's name, `live`, or a `LocalFile`."""
    matrices = compared_matrices(catalog_named(old), catalog_named(new), filters or {})
    return Diff(str(old), str(new), *matrices)


@dataclass
class _Tally:
    count: int = 0
    examples: list[dict[str, str]] = field(default_factory=list)

    def add(self, source: Source, portion: Portion) -> None:
        self.count += portion.count
        for build, group in portion.first:
            if not (room := EXAMPLES - len(self.examples)):
                break
            self.examples += Batch(Module(source, build), group).first(room).listed()


class Diff:
    def __init__(self, old_name: str, new_name: str, old: Matrix, new: Matrix) -> None:
        self.old_name, self.new_name, self.old, self.new = old_name, new_name, old, new
        # The summary and each list of IDs read the same rows.
        self._rows: StreamMemo[tuple[Matrix, Matrix], RowChange] = StreamMemo(
            lambda sides: row_changes(*sides), _weight, _RUNS_KEPT
        )

    @cached_property
    def summary(self) -> dict[str, Any]:
        """`old`, `new`, `counts`, and `causes` with the largest first.

        A cause has `edits` (`kind`, `id`, `name`, `action`, and `fields` with `from` and `to`),
        `counts` and `examples`. Each run counts under exactly one.
        """
        edits = Edits(self.old.catalog, self.new.catalog)
        causes = Causes(edits)
        tallies: dict[Cause, dict[Verdict, _Tally]] = defaultdict(
            lambda: {verdict: _Tally() for verdict in VERDICTS}
        )
        for row in self._rows[self.old, self.new]:
            for (cause, verdict), portion in causes.split(row).items():
                tallies[cause][verdict].add(row.source(verdict), portion)
        described = [
            {
                "edits": [edits.describe(edit) for edit in cause],
                "counts": {verdict: tally.count for verdict, tally in runs.items()},
                "examples": {verdict: tally.examples for verdict, tally in runs.items()},
            }
            for cause, runs in sorted(
                tallies.items(), key=lambda item: -sum(tally.count for tally in item[1].values())
            )
        ]
        counts = {v: sum(runs[v].count for runs in tallies.values()) for v in VERDICTS}
        return {"old": self.old_name, "new": self.new_name, "counts": counts, "causes": described}

    def _ids(self, verdict: Verdict) -> Iterator[list[bytes]]:
        for row in self._rows[self.old, self.new] if self.summary["counts"][verdict] else ():
            for stretch in row.fates.stretches.get(verdict, ()):
                yield stretch.ids(row.source(verdict))[1]

    def written(self, format_name: str) -> Iterator[bytes]:
        summary = self.summary  # Whatever can fail does so before the first byte.
        if format_name == "json":
            return self._json()
        return iter([(as_text if format_name == "text" else as_markdown)(summary).encode()])

    def _json(self) -> Iterator[bytes]:
        """The summary with the ID lists `added`, `removed` and `changed`, which may be long."""
        yield orjson.dumps(self.summary, option=orjson.OPT_INDENT_2).removesuffix(b"\n}")
        for verdict in VERDICTS:
            yield f',\n  "{verdict}": ['.encode()
            separator = b""
            for ids in self._ids(verdict):
                yield b'%b\n    "%b"' % (separator, b'",\n    "'.join(ids))
                separator = b","
            yield b"\n  ]" if separator else b"]"
        yield b"\n}\n"


def _weight(row: RowChange) -> int:
    return row.fates.counts.total() + _RUNS_TO_A_CELL * len(row.fates.cells)
