"""What the fingerprints cover. This is a stored format: an absent field must add nothing.

A fingerprint is the exclusive or of the SHA-256 digests of its parts, so each part is hashed once
however many runs share it. A module's parts are its import and its compilation, and a run has its
placement too. What a stage reads of an earlier one counts in the part of that one.
"""

import hashlib
from binascii import hexlify
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import orjson

from benchmarks.matrix.holes import Holes, Masked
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


def run_definition(
    catalog: Catalog, configs: Iterable[Config | None], data: Input | None, stage: Stage
) -> dict[str, Any]:
    """All that counts of a placement but its device."""
    return {
        "options": _options(catalog, configs),
        "input": data and (data.checksum or data.source),
        "input_options": data and data.options,
        **_stage(stage),
    }


def of_placement(definition: dict[str, Any], device: Device, read: Masked) -> bytes:
    """`read` is what the run stage reads of the device."""
    hardware = {
        # Terms count by their IDs, which survive a rename.
        "kind": device.kind,
        "architecture": device.architecture,
        "os": device.os,
        "hardware": device.hardware,
        "machine": device.machine,
        "pinned_cores": sorted(device.pinned_cores),
    }
    return hashlib.sha256(read.poured(_canonical(hardware | definition))).digest()


def share(digest: bytes, texts: Mapping[bytes, str], holes: Holes) -> bytes:
    """The digest of an import or a compilation, together with its texts for these holes."""
    read = [texts[name].encode() for name in holes.split() if name in texts]
    return hashlib.sha256(b"\0".join((digest, *read))).digest()


def shares(share_of: Callable[[Holes], bytes], holes: Sequence[Holes]) -> bytes:
    """The share for each of many sets of holes, end to end."""
    if holes.count(holes[0]) == len(holes):
        return share_of(holes[0]) * len(holes)
    return b"".join(map(share_of, holes))


def mixed(digests: bytes, others: bytes) -> bytes:
    """Two digests made one, or each pair of two rows of them."""
    return (int.from_bytes(digests) ^ int.from_bytes(others)).to_bytes(len(digests))


def spelled(digests: bytes) -> list[bytes]:
    """Each digest of a row of them, in hex."""
    return hexlify(digests, b" ", _DIGEST_BYTES).split(b" ")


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
