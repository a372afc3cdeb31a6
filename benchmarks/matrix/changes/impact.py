"""What an edit does to the matrix. The catalog's write path calls `review` before it stores."""

from collections.abc import Iterator
from functools import cached_property

from benchmarks.matrix import Batch, matrix_of
from benchmarks.matrix.changes.runs import VERDICTS, WORDS, changes, count_changes
from benchmarks.matrix.validity import check_matrix
from catalog.core.frozen import Catalog


def review(before: Catalog, after: Catalog) -> "Impact":
    """Refuses a matrix past the limit. The rest is worked out only if someone asks."""
    check_matrix(after)
    return Impact(before, after)


class Impact:
    def __init__(self, before: Catalog, after: Catalog) -> None:
        self.before, self.after = before, after

    @cached_property
    def counts(self) -> dict[str, int]:
        if self.after is self.before:
            return dict.fromkeys(WORDS.values(), 0)
        counts = count_changes(matrix_of(self.before), matrix_of(self.after))
        return {WORDS[verdict]: counts[verdict] for verdict in VERDICTS}

    def examples(self, limit: int) -> dict[str, list[dict[str, str]]]:
        examples: dict[str, list[dict[str, str]]] = {word: [] for word in self.counts}
        wanted = sum(min(count, limit) for count in self.counts.values())
        for word, batch in self._changes() if wanted else ():
            runs = batch.first(limit - len(examples[word])).listed()
            examples[word] += runs
            wanted -= len(runs)
            if not wanted:
                break
        return examples

    def _changes(self) -> Iterator[tuple[str, Batch]]:
        for verdict, batch in changes(matrix_of(self.before), matrix_of(self.after)):
            yield WORDS[verdict], batch
