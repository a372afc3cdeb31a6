"""Real .pt2 files and the real table, against what the real partitioner delegates."""

import json
import os
import subprocess
from collections import Counter

import pytest

from tests.support.site import ROOT

pytestmark = pytest.mark.toolchains


@pytest.fixture(scope="module")
def python():
    return os.environ.get("BENCHGRID_EXECUTORCH_PYTHON") or pytest.skip("ExecuTorch is absent")


@pytest.fixture(scope="module")
def exports(python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    subprocess.run([python, ROOT / "tests/support/torch_models.py", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def lab(python, new_site):
    site = new_site()
    site.run("init")
    site.run("import_ops", "--python", python, "--use")
    yield site
    site.close()


def inspect(lab, path):
    """The file's contents, and its coverage once it is saved as a model's ops."""
    model = json.loads(lab.run("inspect_model", path, "--save", "mul", "--json").stdout)
    printed = lab.run("coverage", "--model", "mul", "--compile-config", "vulkan", "--json").stdout
    return model, json.loads(printed)["results"][0]


def test_the_installed_table_is_the_registry_of_its_release(lab):
    found = json.loads(lab.run("compare_ops", "executorch/vulkan", "2024", "--json").stdout)
    assert (found["new"], 59 + len(found["added"]) - len(found["removed"])) == ("1.4.1", 155)
    assert {"llama.custom_sdpa.default", "aten.sym_size.int", "operator.add"} <= {*found["added"]}
    assert "mv3" in [item["model"] for item in found["gain"]]


def test_the_unsupported_nodes_are_those_that_the_partitioner_refuses(lab, exports):
    verdicts = sorted(exports.glob("*.json"))
    assert len(verdicts) == 13
    for path in verdicts:
        nodes = json.loads(path.read_text())
        refused = Counter(node["op"] for node in nodes if not node["delegated"])
        _, cell = inspect(lab, path.with_suffix(".pt2"))
        unsupported = Counter()
        for gap in cell["unsupported"]:
            unsupported[gap["op"]] += gap["count"]
        # Only on its way to the edge dialect does `item` get the node that is refused.
        assert unsupported == (Counter() if path.stem == "item" else refused), path.stem


def test_a_graph_that_is_not_decomposed_is_unknown(lab, exports, shared):
    reference = shared / "reference/executorch/vulkan-partitioner-1.4.1.json"
    model, cell = inspect(lab, exports / "ds_cnn.raw.pt2")
    assert model["ops"] == json.loads(reference.read_text())["ds_cnn"]["aten_ops"]
    assert cell["share"] is None and "run_decompositions()" in cell["reason"]["fix"]


def test_a_dynamic_dimension_is_read(lab, exports):
    model, cell = inspect(lab, exports / "dynamic.pt2")
    assert [item["type"] for item in model["inputs"]] == ["?x6xf32"]
    causes = [(gap["op"], gap["cause"]) for gap in cell["unsupported"]]
    assert causes == [("aten.repeat.default", "dynamic_shape")]
