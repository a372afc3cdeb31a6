"""Catalogs for tests and benchmarks: a small one to edit, and generated ones of any shape."""

import copy
import random
import uuid

import orjson

from benchmarks.exports.lines import records
from benchmarks.matrix import matrix_of
from catalog import store
from catalog.core.documents import Draft
from catalog.core.edits import apply
from catalog.files.source import Source
from catalog.importing import import_files, read_files

TESTER = store.Author("tester", "command")


def key(name):
    """A key that is the same in every test."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name))


def entry(name, **fields):
    return {"key": key(name), "name": name, **fields}


def source_of(document, name="test.json"):
    return Source(name, orjson.dumps(document))


def catalog_of(document):
    """The frozen catalog of a catalog file's content. Needs no database."""
    return read_files([source_of(document)])


def stored(document, name="test.json", **options):
    """Import a catalog file's content into the database, and give the outcome."""
    return import_files([source_of(document, name)], TESTER, **options)


def edited(catalog, kind, name, /, **fields):
    target = catalog.find(kind, name).id
    return apply(catalog, [Draft(kind, fields, target, partial=True)])


def added(catalog, kind, /, **fields):
    return apply(catalog, [Draft(kind, fields)])


def edit_stored(kind, name, /, **fields):
    target = store.current().find(kind, name).id
    return store.save([Draft(kind, fields, target, partial=True)], TESTER)


def runs_of(catalog):
    """Every run's record, by its ID."""
    return {run["id"]: run for run in records(matrix_of(catalog))}


_TERMS = [
    {"vocabulary": "format", "name": "onnx"},
    {"vocabulary": "format", "name": "tflite"},
    {"vocabulary": "device_kind", "name": "cpu"},
    {"vocabulary": "device_kind", "name": "gpu"},
    {"vocabulary": "architecture", "name": "x86"},
    {"vocabulary": "architecture", "name": "arm"},
]
_TOOLCHAIN = {
    "name": "kiln",
    "compile": ["kilnc", "${MODEL_PATH}", "${compile.flags}", "-o", "${MODULE_DIR}/m.bin"],
    "run": [
        *("kiln-run", "${MODULE_DIR}/m.bin", "--entry=${model.entry}"),
        *("${execution.flags}", "${extra_flags}"),
    ],
}
_EVERYTHING = {
    name: ["*"] for name in ("models", "compile_configs", "execution_configs", "devices")
}
_SMALL = {
    "version": 1,
    "name": "small",
    "terms": _TERMS,
    "toolchains": [_TOOLCHAIN],
    "backends": [
        {
            "toolchain": "kiln",
            "name": "cpu",
            "formats": ["onnx", "tflite"],
            "device_kinds": ["cpu"],
        },
        {"toolchain": "kiln", "name": "gpu", "formats": ["tflite"], "device_kinds": ["gpu"]},
    ],
    "models": [
        entry("vision", format="onnx", source="vision.onnx", entry="main", tags=["large"]),
        entry("speech", format="tflite", source="speech.tflite", entry="listen", aliases=["asr"]),
    ],
    "compile_configs": [
        entry("fast", backend="kiln/cpu", flags=["-O3"]),
        entry("shaders", backend="kiln/gpu"),
    ],
    "execution_configs": [
        entry("single", flags=["--threads=1"]),
        entry("parallel", backends=["kiln/cpu"], flags=["--threads=8"]),
    ],
    "devices": [
        entry("server", kind="cpu", architecture="x86", runner="linux", timeout_minutes=30),
        entry("phone", kind="gpu", architecture="arm", runner=["android", "usb"]),
    ],
    "suites": [{"name": "all", "blocks": [_EVERYTHING]}],
}


def small():
    """Five runs: both models with `fast` on `server` in two ways, and `speech` on `phone`."""
    return copy.deepcopy(_SMALL)


def generated(
    models=10, compile_configs=10, execution_configs=5, devices=20, blocks=0, rules=0, ops=0, seed=0
):
    """A catalog file's content in which everything fits with everything.

    `blocks` adds suites that overlap the whole product, `rules` adds rules of every effect, and
    `ops` gives each model that many ops and the backends a table with all of them.
    """
    rng = random.Random(seed)
    op_names = [f"Op{number}" for number in range(ops * 3)]

    def many(prefix, count, fields):
        return [
            entry(f"{prefix}-{n:05}", tags=[f"group-{n % 20}", f"set-{n % 7}"], **fields(n))
            for n in range(count)
        ]

    def some(section, most):
        names = [item["name"] for item in document[section]]
        return rng.sample(names, rng.randint(1, min(most, len(names))))

    def groups(most):
        return [f"tag:group-{n}" for n in rng.sample(range(20), rng.randint(1, most))]

    def rule(n):
        effect = rng.choice(
            [{"skip": True}, {"runner": f"pool-{n % 5}"}, {"timeout_minutes": 60 + n % 4 * 30}] * 2
            + [{"extra_flags": [f"--tune={n % 6}"]}]
        )
        match = {
            "models": groups(1) if n % 2 and "skip" not in effect else some("models", 10),
            rng.choice(["devices", "compile_configs"]): None,
        }
        match = {section: choice or some(section, 2) for section, choice in match.items()}
        return {"name": f"rule-{n}", "match": match, "reason": "Generated.", **effect}

    document = {
        "version": 1,
        "name": "generated",
        "terms": _TERMS,
        "toolchains": [_TOOLCHAIN],
        "backends": [{"toolchain": "kiln", "name": "cpu", "op_version": "1" if ops else ""}],
        "op_capabilities": [{"backend": "kiln/cpu", "version": "1", "op": op} for op in op_names],
        "models": many(
            "model",
            models,
            lambda n: {
                "format": "onnx",
                "source": f"https://models.example/{n}.onnx",
                "entry": f"main_{n % 3}",
                "inputs": ["1x3x224x224xf32"],
                "ops": rng.sample(op_names, ops),
            },
        ),
        "compile_configs": many(
            "compile",
            compile_configs,
            lambda n: {"backend": "kiln/cpu", "flags": ["-O3", f"--tile={n}"]},
        ),
        "execution_configs": many(
            "execution", execution_configs, lambda n: {"flags": [f"--threads={n}"]}
        ),
        "devices": many(
            "device",
            devices,
            lambda n: {"kind": "cpu", "runner": f"pool-{n % 4}", "timeout_minutes": 30},
        ),
    }
    overlapping = [
        _EVERYTHING
        | {
            "models": groups(6),
            "devices": some("devices", 10),
            "compile_configs": some("compile_configs", 6),
        }
        for _ in range(blocks)
    ]
    document["suites"] = [
        {"name": "all", "blocks": [_EVERYTHING]},
        *({"name": f"suite-{n}", "blocks": overlapping[n::20]} for n in range(min(blocks, 20))),
    ]
    document["rules"] = [rule(n) for n in range(rules)]
    return copy.deepcopy(document)
