"""Input past a limit, or small and yet costly, is refused by a process that has little to spend."""

import io
import json
import resource
import zipfile

import pytest

from benchmarks.exports.lines import records
from benchmarks.matrix import matrix_of
from catalog.core.entries import Toolchain
from catalog.core.filled_size import FilledSize
from catalog.core.problems import suggest
from tests.support.catalogs import entry, generated, small
from tests.support.iree import starter
from tests.support.site import Site

MEMORY = 512 * 2**20
PROCESSOR_SECONDS = 20


def typos():
    document = generated(models=3000, devices=1)
    document["suites"][0]["blocks"][0]["models"] = [f"modle-{n:05}" for n in range(3000)]
    return document


def many_axes():
    document = small()
    document["axes"] = [
        {"name": f"axis-{n}", "position": n, "default": "off", "values": [entry(f"on-{n}")]}
        for n in range(4, 100)
    ]
    document["suites"][0]["blocks"][0]["axes"] = {f"axis-{n}": ["*"] for n in range(4, 100)}
    return document


def many_blocks():
    document = generated(models=2000, compile_configs=100, execution_configs=50)
    document["suites"][0]["blocks"] *= 5000
    return document


def lists_within_lists():
    document = small()
    document["toolchains"][0]["run"] = ["${execution.flags}"] * 1000
    document["execution_configs"][0]["flags"] = ["${model.inputs}"] * 1000
    document["models"][0]["inputs"] = ["1xf32"] * 1000
    return document


def text_around_a_list():
    document = small()
    document["toolchains"][0]["run"] = ["${model.options.long}${model.options.many}"]
    document["models"][0]["options"] = {"long": "x" * 10_000, "many": ["y"] * 10_000}
    return document


def nested_aliases():
    lines = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(7)]
    return "\n".join(["a0: &a0 x", *lines])


def zipped_spaces():
    with zipfile.ZipFile(
        content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as book:
        book.writestr("xl/worksheets/sheet1.xml", b" " * 129 * 2**20)
    return content.getvalue()


CASES = {
    "long.yaml": (lambda: "#" * (64 * 2**20 + 1), "larger than 64 MiB"),
    "values.json": (lambda: f'{{"models": [{"{}," * 10**7}]}}', "more than 5,000,000 values"),
    "values.yaml": (lambda: "- a\n" * 10**7, "more than 5,000,000 values"),
    "entries.json": (lambda: {"models": [{}] * 250_001}, "up to 250,000 entries"),
    "deep.yaml": (lambda: "[" * 41 + "]" * 41, "deeper than 40 levels"),
    "aliases.yaml": (nested_aliases, "aliases expand past 20,000,000"),
    "typos.json": (typos, "Did you mean 'model-00000'"),
    "fields.json": (lambda: {"models": [dict.fromkeys(range(10**5), "")]}, "Stopped after 100"),
    "axes.json": (many_axes, "the limit is 100,000,000"),
    "blocks.json": (many_blocks, "the limit is 100,000,000"),
    "lists.json": (lists_within_lists, "for one run; the limit is 1,000,000"),
    "repeats.json": (text_around_a_list, "for one run; the limit is 1,000,000"),
    "models.csv": (lambda: "name,format\n" + "a,b\n" * 10**7, "more than 2,000,000 cells"),
    "devices.csv": (lambda: "name,kind\n" + "," * 60 * 2**20, "more than 2,000,000 cells"),
    "stars.yaml": (lambda: f'a: "{"*" * 10**6}"\n]', "stars.yaml:2: not YAML"),
    "models.xlsx": (zipped_spaces, "unpacks to more than 128 MiB"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("limits"))
    site.run("init", "--empty")
    return site


@pytest.mark.parametrize("name", CASES)
def test_refusal_is_cheap_and_names_the_limit(site, name):
    make, message = CASES[name]
    content = json.dumps(made) if isinstance(made := make(), dict) else made
    (file := site.folder / name).write_bytes(
        content.encode() if isinstance(content, str) else content
    )
    done = site.run("import_catalog", name, check=False, preexec_fn=cap)
    file.unlink()
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr[-2000:]
    assert message in done.stderr
    assert done.stderr.count("\n") <= 101


def test_a_body_of_too_many_values_is_refused_before_it_is_parsed(read_api):
    unclosed = b"[" + b"{}," * 2_500_000
    reply = read_api.post("/api/v1/composite-ids/", unclosed, content_type="application/json")
    assert (reply.status_code, "5,000,000 values" in reply.json()["detail"]) == (400, True)


def test_the_ceiling_on_templates_is_above_every_starter_run_and_far_below_the_limit():
    catalog, sizes = starter(), FilledSize(starter())
    ceilings = {toolchain.name: sizes.of(toolchain) for toolchain in catalog.active(Toolchain)}
    for run in records(matrix_of(catalog)):
        commands = json.dumps([run.get(stage, []) for stage in ("import", "compile", "run")])
        assert len(commands.replace('", "', " ")) < ceilings[run["toolchain"]] < 50_000


def test_a_near_name_is_found_among_thousands():
    names = [
        f"{family}-{n}" for family in ("resnet", "bert-large", "MobileNet") for n in range(999)
    ]
    assert suggest("moblienet-512", names).startswith(" Did you mean 'MobileNet-512'")
