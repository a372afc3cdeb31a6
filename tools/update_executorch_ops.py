"""Give the starter's ExecuTorch models their ops, and measure how coverage agrees with reality.

`python -m tools.update_executorch_ops FOLDER EXECUTORCH_PYTHON`, where FOLDER is what
export_executorch_graphs.py wrote.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec
import orjson
import yaml

from benchmarks.matrix.ops import Needs, OpTable
from catalog.core.entries import OpCapability
from catalog.ops.demands import Demands
from catalog.ops.dialects import EDGE
from catalog.ops.graph import Node, count_uses, shaped, short_type, use_of
from catalog.ops.installed import installed_table

MODELS = Path(__file__).parent.parent / "catalog/starter/ops/executorch-models.yaml"


def node_of(exported: dict[str, Any]) -> Node:
    inputs, outputs = (
        [shaped(short_type(data_type), sizes) for data_type, sizes in exported[side]]
        for side in ("inputs", "outputs")
    )
    return Node(exported["op"], inputs, outputs)


def table_of(python: str) -> OpTable:
    rows = orjson.loads(installed_table(python).content)
    return OpTable([OpCapability(id="", name=row.pop("op"), **row) for row in rows], EDGE)


def agreement(table: OpTable, graph: list[dict[str, Any]]) -> Counter[tuple[str, str]]:
    """The nodes by verdict and op. `understated` is the one that coverage must never give."""
    dynamic = any(use_of(node_of(exported)).dynamic for exported in graph)
    verdicts: Counter[tuple[str, str]] = Counter()
    for exported in graph:
        use = use_of(node_of(exported))
        needs = Needs(EDGE, Counter([(use.op, use.data_type, use.dynamic)]))
        supported = not table.gaps(needs, Demands(dynamic_shapes=dynamic))
        wrong = "overstated" if supported else "understated"
        verdicts["agreed" if supported == exported["delegated"] else wrong, use.op] += 1
    return verdicts


def update_models(graphs: dict[str, list[dict[str, Any]]]) -> None:
    text = MODELS.read_text()
    document = yaml.safe_load(text)
    lists: dict[Any, Any] = {}  # Equal lists are written once, with an anchor.
    for model in document["models"]:
        if graph := graphs.get(model["name"]):
            uses = count_uses(map(node_of, graph))
            model |= {
                "op_dialect": EDGE,
                "ops": lists.setdefault(uses, list(msgspec.to_builtins(uses))),
            }
    header = text[: text.index("version:")]
    MODELS.write_text(
        header + yaml.safe_dump(document, sort_keys=False, default_flow_style=None, width=120)
    )


def main(folder: Path, python: str) -> None:
    graphs = {path.stem: orjson.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))}
    update_models(graphs)
    table = table_of(python)
    totals: Counter[str] = Counter()
    for name, graph in graphs.items():
        verdicts = agreement(table, graph)
        wrong = [
            f"{n} {op} {verdict}" for (verdict, op), n in verdicts.items() if verdict != "agreed"
        ]
        print(f"{name}: {len(graph)} nodes", *wrong, sep="; ")
        for (verdict, _), count in verdicts.items():
            totals[verdict] += count
        totals["refused by the partitioner"] += sum(not node["delegated"] for node in graph)
    print(f"{len(graphs)} models: {dict(totals)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
