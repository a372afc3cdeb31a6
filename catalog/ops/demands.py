"""What a compile config asks of every op, through its options `storage` and `dynamic_shapes`."""

from typing import NamedTuple

from catalog.core.entries import CompileConfig


class Demands(NamedTuple):
    storage: str = ""
    """`texture` or `buffer`. Other toolchains may mean something else by it, which asks nothing."""
    dynamic_shapes: bool = False


def demands_of(config: CompileConfig | None) -> Demands:
    options = config.options if config else {}
    storage = str(options.get("storage", "")).lower()
    return Demands(
        storage if storage in ("texture", "buffer") else "",
        str(options.get("dynamic_shapes")).lower() in ("true", "yes", "on", "1"),
    )
