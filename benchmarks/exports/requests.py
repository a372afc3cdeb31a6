"""An export as the command and the API ask for it: a format, filters and options."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from benchmarks.exports import FORMATS, export
from benchmarks.exports.ci.jobs import Arguments, Service
from benchmarks.exports.ci.packing import Packer, Selectors
from benchmarks.exports.options import Options
from benchmarks.filters import SWITCHES, Filters, selected
from benchmarks.matrix import Matrix
from benchmarks.matrix.selection import KIND_OF_FILTER
from benchmarks.matrix.shards.splitting import Shard
from benchmarks.snapshots.pins import pin_of
from catalog.core.frozen import Catalog
from catalog.core.problems import BenchgridError, NotFoundError, suggest


class Export(NamedTuple):
    chunks: Iterator[bytes]
    content_type: str
    suffix: str
    notes: list[str]
    """For people, such as why nothing was selected."""
    jobs: int | None = None
    """For a CI service, the number of jobs that have work."""


def prepare(format_name: str, filters: Filters, given: Mapping[str, Any]) -> Export:
    """Raises whatever is wrong with the request now, since a stream cannot take back its start.

    `given` maps names of `OPTIONS` to their text, or to a bool for a switch.
    """
    if format_name not in FORMATS:
        raise NotFoundError(f"Unknown format {format_name[:100]!r}.{suggest(format_name, FORMATS)}")
    form, options = FORMATS[format_name], Options.read(given, format_name)
    if filters.get("shard") and (options.stage == "compile" or format_name == "iree-compilation"):
        shards = [str(Shard.read(text)._replace(of_modules=True)) for text in filters["shard"]]
        filters = {**filters, "shard": shards}
    found = selected(filters)
    notes = [] if next(iter(found.matrix), None) else _why_empty(found.steps)
    if notes and options.fail_if_empty:
        raise BenchgridError("\n".join(notes))
    if not isinstance(form, Service):
        chunks = export(found.matrix, format_name, options)
        return Export(chunks, form.content_type, form.suffix, notes)
    if filters.get("job"):
        raise BenchgridError("--job is one job's share, and cannot be cut into jobs again.")
    pipeline = Packer(found.matrix, form, options, _selectors(filters, found.catalogs)).pipeline()
    chunks, notes = iter([pipeline.content]), notes + pipeline.notes
    return Export(chunks, form.content_type, form.suffix, notes, len(pipeline.jobs))


def _why_empty(steps: dict[str, Matrix]) -> list[str]:
    from benchmarks.questions.emptiness import why_empty  # Slow to import, and seldom needed.

    step = next(step for step, matrix in steps.items() if next(iter(matrix), None) is None)
    reasons = {
        "run": ["The other filters exclude the runs with those IDs."],
        "since": ["None of the selected runs was added or redefined since then."],
        "shard": ["The other shards have them all."],
    }.get(step) or why_empty(steps[step].catalog, steps[step].selection)
    return ["The filters select no run.", *reasons]


def _selectors(filters: Filters, catalogs: list[Catalog]) -> Selectors:
    def arguments(names: Iterable[str]) -> Arguments:
        return [
            (name, None if name in SWITCHES else value)
            for name in names
            for value in dict.fromkeys(filters.get(name, ()))
        ]

    sources = arguments(("catalog", "snapshot"))
    named = arguments((*KIND_OF_FILTER, "runner", "any_suite"))
    return Selectors(
        [*sources, ("pin", pin_of(*catalogs)), *named, *arguments(("run", "since", "shard"))],
        [*sources, ("pin", pin_of(catalogs[0])), *(named if filters.get("any_suite") else ())],
    )
