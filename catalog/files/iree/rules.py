"""Rules for the flags that runs carry and their execution configs lack."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from catalog.core.documents import Document
from catalog.core.entries import Rule
from catalog.core.frozen import Catalog
from catalog.core.keys import TRANSPARENT_KEY, id_of_key
from catalog.core.references import EVERYTHING, TAG_PREFIX
from catalog.files.iree.blocks import Block, factored, keys_of
from catalog.files.iree.objects import escaped
from catalog.files.iree.reading import Export, Run
from catalog.files.iree.terms import ORIGIN

REASON = "IREE's export gives these runs flags that their execution config lacks."

# From the match that says most about the cause to the one that singles any run out.
_MATCHES = (
    ("compile_configs", "execution_configs"),
    ("compile_configs", "execution_configs", "devices"),
    ("models", "compile_configs", "execution_configs", "devices"),
    ("models", "import_configs", "compile_configs", "execution_configs", "devices", "inputs"),
)


def rules_for(
    export: Export, surplus: Mapping[str, tuple[str, ...]], catalog: Catalog
) -> list[Document]:
    groups = defaultdict(list)
    for run in export.runs:
        if flags := surplus[run.config.key]:
            groups[min(run.config.presets, default=ORIGIN), flags].append(run)
    earlier = [r for r in catalog.active(Rule) if r.origin == ORIGIN and r.extra_flags]
    documents: list[Document] = []
    for (preset, flags), runs in sorted(groups.items()):
        for match in _matches(runs, export):
            name = _free(f"{preset} runs with {' '.join(flags)}"[:240].strip(), documents)
            # An earlier reason may say more than this one can.
            reason = {} if any(rule.name == name for rule in earlier) else {"reason": REASON}
            documents.append({"name": name, "match": match, "extra_flags": escaped(flags)} | reason)
        configs = ", ".join(sorted({repr(run.execution_config.name) for run in runs}))
        export.notes.append(
            f"{len(runs)} of the runs of {preset} carry {' '.join(flags)}, which their execution "
            f"config {configs} lacks. A rule adds it, so their IDs and flags are kept."
        )
    stated = {document["name"] for document in documents}
    for rule in earlier:
        if rule.name not in stated and any(_applies(rule, run) for run in export.runs):
            documents.append({"name": rule.name, "retired": True})
            export.notes.append(f"The rule {rule.name!r} is retired: the export has other flags.")
    return documents


def _free(name: str, documents: Sequence[Document]) -> str:
    count = sum(document["name"].startswith(name) for document in documents)
    return f"{name} ({count + 1})" if count else name


def _matches(runs: Sequence[Run], export: Export) -> Iterator[Block]:
    """Matches that hold each of these runs once, and no other of the export."""
    everything = [keys_of(run) for run in export.runs]
    for names in _MATCHES:
        points = {tuple(keys[name] for name in names) for keys in map(keys_of, runs)}
        caught = sum(tuple(keys[name] for name in names) in points for keys in everything)
        # A match cannot say that a stage is left out.
        if caught == len(runs) and not any(TRANSPARENT_KEY in point for point in points):
            for product in factored(points):
                yield dict(zip(names, map(sorted, product), strict=True))
            return
    export.refuse(runs[0].config, "leaves a stage out, so no rule can give it its own run_flags")


def _applies(rule: Rule, run: Run) -> bool:
    def selects(selector: tuple[str, ...], key: str) -> bool:
        unsure = any(item == EVERYTHING or item.startswith(TAG_PREFIX) for item in selector)
        return not selector or unsure or id_of_key(key) in selector

    return all(selects(getattr(rule.match, name), key) for name, key in keys_of(run).items())
