import random

import pytest

from benchmarks.matrix import matrix_of
from catalog.core.keys import fold
from tests.support.catalogs import catalog_of, entry, runs_of, small

PIECES = ["a", "A", "b", " a", " b", "(a)", "(", " with ", "with", " @ ", "@", "=", "a=b", '="a"']
STAGES = ("compile_configs", "execution_configs", "inputs")


def catalog_with(names, axes=()):
    """Every combination of the entries, with each stage both given and left out."""
    document = small()
    fields = {
        "models": {"format": "onnx"},
        "import_configs": {"format": "onnx"},
        "compile_configs": {"backend": "kiln/cpu"},
        "devices": {"kind": "cpu"},
    }
    for section in ("models", "import_configs", "devices", *STAGES):
        document[section] = [
            entry(f"{section}/{name}", **fields.get(section, {})) | {"name": name}
            for name in names.get(section, ())
        ]
    document["axes"] = [
        {"name": name, "position": n, "default": "off", "values": [*map(entry, values)]}
        for n, (name, values) in enumerate(axes, 4)
    ]
    always = {"models": ["*"], "devices": ["*"], "axes": {name: ["*"] for name, _ in axes}}
    document["suites"][0]["blocks"] = [
        always
        | {"import_configs": imports}
        | {stage: ["*"] for bit, stage in enumerate(STAGES) if given >> bit & 1}
        for imports in ([], *([config["key"]] for config in document["import_configs"]))
        for given in range(2 ** len(STAGES))
    ]
    return catalog_of(document)


def names_in(catalog):
    return [name for batch in matrix_of(catalog) for name in batch.names()]


@pytest.mark.parametrize("seed", range(40))
def test_no_two_runs_have_one_name_whatever_their_entries_are_called(seed):
    rng = random.Random(seed)
    pieces = ["a", " a", *rng.sample(PIECES, 2)]

    def some(count):
        drawn = ["".join(rng.choices(pieces, k=rng.randint(1, 3))).strip() for _ in range(count)]
        return list({fold(name): name for name in drawn}.values())

    names = {section: some(3) for section in ("models", "devices", *STAGES)}
    found = names_in(catalog_with(names | {"import_configs": some(1)}, [(*some(1), some(2))]))
    assert len(set(map(fold, found))) == len(found) > 20


@pytest.mark.parametrize(
    ("names", "plain", "spelled_out"),
    [
        (
            {"compile_configs": ["fast"], "execution_configs": ["fast"]},
            "net fast @ box",
            'net execution="fast" @ box',
        ),
        (
            {"models": ["net", "net fast"], "compile_configs": ["fast"]},
            "net fast @ box",
            'model="net fast" @ box',
        ),
        (
            {"models": ["net", "net(onnx)"], "import_configs": ["onnx"]},
            "net(onnx) @ box",
            'model="net(onnx)" @ box',
        ),
        (
            {"execution_configs": ["with noise"], "inputs": ["noise"]},
            "net with noise @ box",
            'net input="noise" @ box',
        ),
        (
            {"devices": ["box", "box cache=cold"]},
            "net @ box cache=cold",
            'net device="box cache=cold"',
        ),
    ],
)
def test_of_two_that_would_be_called_alike_one_is_spelled_out(names, plain, spelled_out):
    catalog = catalog_with({"models": ["net"], "devices": ["box"]} | names, [("cache", ["cold"])])
    exported = [run["name"] for run in runs_of(catalog).values()]
    assert exported == names_in(catalog)
    assert exported.count(plain) == exported.count(spelled_out) == 1


def test_spaces_brackets_and_shared_names_change_nothing_where_they_mislead_nobody():
    document = small()
    document["models"][0]["name"], document["models"][1]["name"] = "Net (large)", "Net"
    document["compile_configs"][0]["name"] = document["execution_configs"][0]["name"] = "default"
    document["devices"][0]["name"] = "Pixel 8 with fan"
    assert "Net (large) default default @ Pixel 8 with fan" in names_in(catalog_of(document))
