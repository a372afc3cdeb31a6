"""Why filters that are all valid select no run."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from benchmarks.matrix import Matrix, Selection, matrix_of
from benchmarks.questions.cells import Cell, inactive_reason
from catalog.core.entries import (
    Backend,
    CompileConfig,
    Device,
    Kind,
    Model,
    Suite,
    Toolchain,
)
from catalog.core.frozen import Catalog

_CELLS_EXPLAINED = 200
_REASONS_SHOWN = 8


def why_empty(catalog: Catalog, selection: Selection) -> list[str]:
    """In whole sentences."""
    if not matrix_of(catalog).count():
        found = "No suite yields a run" if catalog.active(Suite) else "The catalog has no suite"
        return [f"{found}. `check_catalog` says more."]
    chosen = {
        kind: [entry for entry in catalog.all(kind) if entry.id in ids]
        for kind, ids in selection.ids.items()
    }
    inactive = (entry for entries in chosen.values() for entry in entries if not entry.active)
    sentences = [
        *(inactive_reason(entry).message for entry in inactive),
        *_commonest_reasons(catalog, selection, chosen),
        *_counts_without_each_filter(catalog, selection),
    ]
    return list(dict.fromkeys(sentences)) or ["No run meets all of the filters."]


def _commonest_reasons(
    catalog: Catalog, selection: Selection, chosen: Mapping[Kind, Sequence[Any]]
) -> list[str]:
    """What keeps the selected cells out of the matrix, if they are few enough to go through."""
    models = chosen.get(Model, catalog.active(Model))
    devices = chosen.get(Device, catalog.active(Device))
    configs = [
        config
        for config in chosen.get(CompileConfig, catalog.active(CompileConfig))
        if _has_chosen_backend(catalog, selection, config)
    ]
    if len(models) * len(configs) * len(devices) > _CELLS_EXPLAINED:
        return []
    reasons = [Cell(catalog, *entries).reasons() for entries in product(models, configs, devices)]
    if not all(reasons):  # Some cell has runs, so another filter is the cause.
        return []
    messages = Counter(reason.message for own in reasons for reason in own)
    return [message for message, _ in messages.most_common(_REASONS_SHOWN)]


def _counts_without_each_filter(catalog: Catalog, selection: Selection) -> Iterator[str]:
    loosened = {}
    for kind in selection.ids:
        others = {other: ids for other, ids in selection.ids.items() if other is not kind}
        loosened[kind.noun] = replace(selection, ids=others)
    if selection.runners:
        loosened["runner"] = replace(selection, runners=None)
    for noun, wider in loosened.items():
        if count := Matrix(catalog, wider).count():
            yield f"Runs that meet all filters but the one on the {noun}: {count:,}."


def _has_chosen_backend(catalog: Catalog, selection: Selection, config: CompileConfig) -> bool:
    backend = catalog.get(Backend, config.backend) if config.backend else None
    toolchain = catalog.get(Toolchain, backend.toolchain) if backend else None
    return selection.admits(Backend, backend) and selection.admits(Toolchain, toolchain)
