"""What the fingerprints cover. This is a stored format: an absent field must add nothing."""

import hashlib
from collections.abc import Iterable
from typing import Any

import orjson

from benchmarks.matrix.holes import holes_in
from benchmarks.matrix.templates import present
from catalog.core import typed_options
from catalog.core.entries import Config, Device, ImportConfig, Input, Model, Stage, Term, Toolchain
from catalog.core.frozen import Catalog

HALF = 32
"""A run's fingerprint is its module's half and then its placement's, so no run is hashed again."""


def of_import(catalog: Catalog, model: Model, config: ImportConfig | None, stage: Stage) -> str:
    return _digest(
        {
            "content": model.checksum or model.source,
            "loader": model.loader,
            "inputs": model.inputs,
            "options": _options(catalog, [config]),
            **_stage(stage),
        }
    )


def of_compilation(
    catalog: Catalog, toolchain: Toolchain, config: Config | None, stage: Stage
) -> str:
    return _digest(
        {"version": toolchain.version, "options": _options(catalog, [config]), **_stage(stage)}
    )


def of_module(import_digest: str, compilation_digest: str) -> str:
    return hashlib.sha256((import_digest + compilation_digest).encode()).hexdigest()


def module_half(module_fingerprint: str, texts: Iterable[str]) -> str:
    """Covers the module, and those of its values that the run stage reads."""
    return hashlib.sha256("\0".join((module_fingerprint, *texts)).encode()).hexdigest()[:HALF]


def placement_half(
    catalog: Catalog,
    configs: Iterable[Config | None],
    device: Device,
    data: Input | None,
    stage: Stage,
) -> tuple[str, tuple[bytes, ...]]:
    """The digest of a run stage that has holes for the module's values, and those holes."""
    definition = _canonical(
        {
            "options": _options(catalog, configs),
            "input": data and (data.checksum or data.source),
            "input_options": data and data.options,
            # Terms count by their IDs, which survive a rename.
            "kind": device.kind,
            "architecture": device.architecture,
            "os": device.os,
            "hardware": device.hardware,
            "machine": device.machine,
            "pinned_cores": sorted(device.pinned_cores),
            **_stage(stage),
        }
    )
    return hashlib.sha256(definition).hexdigest()[:HALF], tuple(holes_in(definition))


def _stage(stage: Stage) -> dict[str, Any]:
    return {"commands": stage.commands, "env": stage.env, "files": stage.files}


def _options(catalog: Catalog, configs: Iterable[Config | None]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for config in configs:
        if config and config.options:
            options |= config.options
            for name, vocabulary in typed_options.vocabularies(config, catalog).items():
                if name in config.options:
                    options[name] = _term_ids(catalog, vocabulary, config.options[name])
    return options


def _term_ids(catalog: Catalog, vocabulary: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_term_ids(catalog, vocabulary, item) for item in value]
    return value and catalog.find(Term, value, (vocabulary,)).id


def _canonical(fields: dict[str, Any]) -> bytes:
    return orjson.dumps(present(fields), option=orjson.OPT_SORT_KEYS)


def _digest(fields: dict[str, Any]) -> str:
    return hashlib.sha256(_canonical(fields)).hexdigest()
