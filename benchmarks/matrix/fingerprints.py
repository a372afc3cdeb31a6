"""What the fingerprints cover. This is a stored format: an absent field must add nothing.

A fingerprint is the exclusive or of the SHA-256 digests of its parts, so each part is hashed once
however many runs share it. A module's parts are its import and its compilation. A run's are its
placement, and those two together with the values that the run stage reads from each.
"""

import hashlib
from binascii import hexlify
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import orjson

from benchmarks.matrix.holes import Holes, holes_in
from benchmarks.matrix.templates import present
from catalog.core import typed_options
from catalog.core.entries import Config, Device, ImportConfig, Input, Model, Stage, Term, Toolchain
from catalog.core.frozen import Catalog

_DIGEST_BYTES = 32


def of_import(catalog: Catalog, model: Model, config: ImportConfig | None, stage: Stage) -> bytes:
    return _digest(
        {
            "part": "import",
            "content": model.checksum or model.source,
            "loader": model.loader,
            "inputs": model.inputs,
            "options": _options(catalog, [config]),
            **_stage(stage),
        }
    )


def of_compilation(
    catalog: Catalog, toolchain: Toolchain, config: Config | None, stage: Stage
) -> bytes:
    return _digest(
        {
            "part": "compile",
            "version": toolchain.version,
            "options": _options(catalog, [config]),
            **_stage(stage),
        }
    )


def share(digest: bytes, texts: Mapping[bytes, str], holes: Holes) -> bytes:
    """The part that an import or a compilation has in a run whose commands have these holes."""
    read = [texts[name].encode() for name in holes.split() if name in texts]
    return hashlib.sha256(b"\0".join((digest, *read))).digest()


def shares(share_of: Callable[[Holes], bytes], holes: Sequence[Holes]) -> bytes:
    """The shares of many runs, end to end."""
    distinct = {names: share_of(names) for names in set(holes)}
    return b"".join(map(distinct.__getitem__, holes))


def mixed(digests: bytes, others: bytes) -> bytes:
    """Two digests made one, or each pair of two rows of them."""
    return (int.from_bytes(digests) ^ int.from_bytes(others)).to_bytes(len(digests))


def spelled(digests: bytes) -> list[bytes]:
    """Each digest of a row of them, in hex."""
    return hexlify(digests, b" ", _DIGEST_BYTES).split()


def of_placement(
    catalog: Catalog,
    configs: Iterable[Config | None],
    device: Device,
    data: Input | None,
    stage: Stage,
) -> tuple[bytes, Holes]:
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
    return hashlib.sha256(definition).digest(), holes_in(definition)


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


def _digest(fields: dict[str, Any]) -> bytes:
    return hashlib.sha256(_canonical(fields)).digest()
