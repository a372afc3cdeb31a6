"""A set of runs as a few blocks, whose products hold each run exactly once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations, product

from catalog.core import entries
from catalog.core.frozen import Catalog
from catalog.core.keys import TRANSPARENT_KEY, id_of_key
from catalog.files.iree.reading import Run

Block = dict[str, list[str]]
Product = tuple[frozenset[str], ...]

DIMENSIONS = ("models", "compile_configs", "execution_configs", "devices", "inputs")
_MAX_RUNS_FOR_EVERY_ORDER = 5_000


def keys_of(run: Run) -> dict[str, str]:
    """The run's key in each dimension."""
    parts = (run.model, run.compile_config, run.execution_config, run.device, run.input)
    keys = dict(zip(DIMENSIONS, (part.id for part in parts), strict=True))
    return keys | {"import_configs": run.import_config.id}


def blocks_of(runs: Sequence[Run]) -> list[Block]:
    blocks = []
    for layer in _layers(runs):
        importer = {run.model.id: run.import_config.id for run in layer}
        points = (tuple(keys[name] for name in DIMENSIONS) for keys in map(keys_of, layer))
        for factors in factored(points):
            block = dict(zip(DIMENSIONS, factors, strict=True))
            block["import_configs"] = frozenset(importer[model] for model in block["models"])
            stated = {name: sorted(keys - {TRANSPARENT_KEY}) for name, keys in block.items()}
            blocks.append({name: keys for name, keys in stated.items() if keys})
    return blocks


def already_give(blocks: Sequence[entries.Block], runs: Sequence[Run], catalog: Catalog) -> bool:
    """Whether blocks that someone wrote name just these runs, so that they can stay as written."""
    wanted = {tuple(map(id_of_key, keys_of(run).values())) for run in runs}
    models = catalog.table(entries.Model).by_id
    named = set()
    for block in blocks:
        configs = (catalog.get(entries.ImportConfig, item) for item in block.import_configs)
        importer = {config.format: config.id for config in configs}
        for point in product(*(getattr(block, name) or [TRANSPARENT_KEY] for name in DIMENSIONS)):
            model = models.get(point[0])
            run = (*point, importer.get(model.format if model else None, TRANSPARENT_KEY))
            if block.axes or run not in wanted:
                return False
            named.add(run)
    return named == wanted


def factored(points: Iterable[tuple[str, ...]]) -> list[Product]:
    """Disjoint products that cover exactly these points. Few, though not always the fewest."""
    singles = [tuple(frozenset([key]) for key in point) for point in sorted(set(points))]
    varying = [index for index, keys in enumerate(zip(*singles, strict=True)) if len(set(keys)) > 1]
    few = len(singles) <= _MAX_RUNS_FOR_EVERY_ORDER
    orders = permutations(varying) if few else [varying, varying[::-1]]
    return min((_merged(singles, order) for order in orders), key=len)


def _merged(products: list[Product], order: Sequence[int]) -> list[Product]:
    """Joins the products that differ in one dimension, taking the dimensions in this order."""
    for index in order:
        groups: dict[Product, set[str]] = defaultdict(set)
        for factors in products:
            groups[factors[:index] + factors[index + 1 :]] |= factors[index]
        products = [
            (*rest[:index], frozenset(keys), *rest[index:]) for rest, keys in groups.items()
        ]
    return products


def _layers(runs: Sequence[Run]) -> Iterable[list[Run]]:
    """Runs that may share a block: one import config a format, and the same stages left out."""
    importers: dict[str, list[str]] = defaultdict(list)
    layers = defaultdict(list)
    for run in sorted(runs, key=lambda run: run.import_config.id):
        seen = importers[run.model.source_type]
        if run.import_config.id not in seen:
            seen.append(run.import_config.id)
        left_out = (keys_of(run)[name] == TRANSPARENT_KEY for name in DIMENSIONS)
        layers[seen.index(run.import_config.id), *left_out].append(run)
    return [layers[key] for key in sorted(layers)]
