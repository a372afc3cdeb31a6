"""Whether a backend has the ops that a model needs."""

from collections import defaultdict

from catalog.core.entries import Backend, Model, OpCapability
from catalog.core.frozen import Catalog

OpTable = dict[str, OpCapability]


def op_tables(catalog: Catalog) -> dict[tuple[str, str], OpTable]:
    """Every table, by its backend's ID and its version."""
    tables: dict[tuple[str, str], OpTable] = defaultdict(dict)
    for capability in catalog.active(OpCapability):
        tables[capability.backend, capability.version][capability.name] = capability
    return dict(tables)


def lacking_ops(catalog: Catalog, model: Model, backend: Backend) -> list[str]:
    """The ops that the backend is known to lack. What is unknown is not lacking."""
    table = catalog.derive(op_tables).get((backend.id, backend.op_version))
    dialects = {model.op_dialect, backend.op_dialect} - {""}
    if table is None or len(dialects) > 1:
        return []
    return sorted({use.op for use in model.ops if use.op not in table})
