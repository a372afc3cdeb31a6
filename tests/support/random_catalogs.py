"""Small random catalogs that use every feature of expansion, and a plain expansion of them."""

import hashlib
import itertools
import random

from tests.support.catalogs import entry

TRANSPARENT = "00000000-0000-0000-0000-000000000000"
_DIMENSIONS = ("models", "compile_configs", "execution_configs", "devices", "inputs")


def random_document(seed):
    rng = random.Random(seed)

    def some(items, least=0, most=2):
        return rng.sample(list(items), rng.randint(least, min(most, len(items))))

    def maybe(value, chance=0.3):
        return value if rng.random() < chance else None

    def many(prefix, count, fields):
        common = lambda: {"tags": some("xyz"), "retired": rng.random() < 0.1}  # noqa: E731
        return [entry(f"{prefix}{n}", **common(), **fields(n)) for n in range(count)]

    def options():
        return {name: rng.choice("12") for name in some(["layout", "type"])}

    def selector(section, wide=5):
        return some(
            [*(e["name"] for e in document[section]), "tag:x", "tag:Y", *["*"] * wide], 1, 3
        )

    def axes():
        return {"cache": some(["warm", "cold", "frozen", "*"], 1)} if rng.random() < 0.4 else {}

    formats, kinds, backends = ["f0", "f1"], ["k0", "k1"], ["t/b0", "t/b1"]
    document = {
        "terms": [
            {"vocabulary": vocabulary, "name": name}
            for vocabulary, names in (
                ("format", formats),
                ("device_kind", kinds),
                ("architecture", ["a0", "a1"]),
            )
            for name in names
        ],
        "toolchains": [
            {
                "name": "t",
                "compile": ["cc", "${model.inputs}", "${import.flags}", "${compile.flags}"],
                "run": [
                    *("go", "--os=${device.os?}", "--in=${model.inputs}"),
                    *("${execution.flags}", "${extra_flags}"),
                ],
            }
        ],
        "backends": [
            {
                "toolchain": "t",
                "name": name,
                "formats": some(formats),
                "device_kinds": some(kinds),
                "op_version": maybe("1", 0.6),
                "fallback": maybe(True),
            }
            for name in ("b0", "b1")
        ],
        "op_capabilities": [
            {"backend": backend, "version": "1", "op": op}
            for backend in backends
            for op in some("ABC", 2, 3)
        ],
        "models": many(
            "m", 4, lambda n: {"format": formats[n % 2], "inputs": some("pq"), "ops": some("ABC")}
        ),
        "import_configs": many("i", 2, lambda n: {"format": formats[n], "flags": [f"-i{n}"]}),
        "compile_configs": many(
            "c",
            3,
            lambda n: {
                "backend": rng.choice(backends),
                "architectures": maybe(some(["a0", "a1"])),
                "flags": [f"-c{n}"],
                "options": options(),
            },
        ),
        "execution_configs": many(
            "e",
            3,
            lambda n: {"backends": some(backends), "flags": [f"-e{n}"], "options": options()},
        ),
        "inputs": many("in", 2, lambda n: {}),
        "devices": many(
            "d",
            3,
            lambda n: {
                "kind": rng.choice(kinds),
                "os": f"os{n}" if n else None,
                "architecture": rng.choice(["a0", "a1"]),
                "backends": maybe(some(backends)),
                "runner": maybe(f"runner{n}", 0.8),
                "timeout_minutes": maybe(10 + n, 0.8),
            },
        ),
        "axes": [
            {
                "name": "cache",
                "position": rng.choice([4, 7]),
                "default": "warm",
                "values": [entry(name, flags=[f"--{name}"]) for name in ("cold", "frozen")],
            }
        ],
    }
    document["suites"] = [
        {
            "name": f"s{n}",
            "retired": rng.random() < 0.1,
            "blocks": [
                {section: selector(section) for section in _DIMENSIONS[:4]}
                | {"inputs": maybe(selector("inputs"), 0.5), "axes": axes()}
                | {"import_configs": some(["i0", "i1"])}
                | ({"execution_configs": None} if rng.random() < 0.1 else {})
                for _ in range(rng.randint(1, 3))
            ],
        }
        for n in range(3)
    ]
    # The first of each kind fit together, so that few catalogs come out empty.
    for section in ("backends", *_DIMENSIONS):
        cleared = {"formats", "device_kinds", "op_version", "architectures", "backends", "retired"}
        document[section][0] |= dict.fromkeys(cleared & document[section][0].keys())
    document["compile_configs"][0]["backend"] = "t/b0"
    document["rules"] = [
        {
            "name": f"r{n}",
            "reason": "Random.",
            "priority": rng.randint(0, 1),
            "match": {section: selector(section, wide=0) for section in some(_DIMENSIONS, 1)}
            | {"axes": axes(), "backends": maybe(some(backends, 1))}
            | {"options": maybe({name: [value] for name, value in options().items()})},
            **rng.choice(
                [{"skip": True}, {"runner": f"pool{n}"}, {"timeout_minutes": 100 + n}]
                + [{"extra_flags": [f"-r{n}"]}] * 2
            ),
        }
        for n in range(5)
    ]
    for rule in document["rules"]:
        rule["match"] = {name: condition for name, condition in rule["match"].items() if condition}
    return document


def plain_expansion(document):
    """The runs by ID, block by block and run by run, straight from the design."""
    axis = document["axes"][0]
    warm = {"name": "warm", "key": TRANSPARENT, "flags": []}
    rules = sorted(document["rules"], key=lambda rule: (rule["priority"], rule["name"]))
    runs = {}
    for suite in (suite for suite in document["suites"] if not suite["retired"]):
        for block in suite["blocks"]:
            choices = [
                [e for e in document[name] if not e["retired"] and _selects(block[name], e)]
                if block[name]
                else [None]
                for name in _DIMENSIONS
            ]
            caches = [
                v
                for v in (warm, *axis["values"])
                if _selects(block["axes"].get("cache", ["warm"]), v)
            ]
            for *entries, cache in itertools.product(*choices, caches):
                model, config, execution, device, data = entries
                imports = [
                    i for i in document["import_configs"] if i["name"] in block["import_configs"]
                ]
                imported = next((i for i in imports if i["format"] == model["format"]), None)
                matched = [rule for rule in rules if _matches(rule["match"], entries, cache)]
                if (
                    (imported and imported["retired"])
                    or not _compatible(document, *entries[:4])
                    or any(rule.get("skip") for rule in matched)
                ):
                    continue
                module_id = _hash(_hash(model["key"], _key(imported)), config["key"])
                gap = [TRANSPARENT] * (axis["position"] - 4)
                run_id = _hash(
                    module_id, _key(execution), device["key"], _key(data), *gap, cache["key"]
                )
                run = runs.setdefault(run_id, {"id": run_id, "module_id": module_id, "suites": []})
                run["suites"] = sorted({*run["suites"], suite["name"]})
                run["compile"] = [
                    "cc",
                    *model["inputs"],
                    *(imported["flags"] if imported else []),
                    *config["flags"],
                ]
                run["run"] = [
                    "go",
                    *([f"--os={device['os']}"] if device["os"] else []),
                    *(f"--in={shape}" for shape in model["inputs"]),
                    *(execution["flags"] if execution else []),
                    *cache["flags"],
                    *(flag for rule in matched for flag in rule.get("extra_flags", [])),
                ]
                run["options"] = _options(config, execution)
                for field in ("runner", "timeout_minutes"):
                    run[field] = [e[field] for e in (device, *matched) if field in e][-1]
    return runs


def _hash(*keys):
    text = ":".join(f"{n}-{key}" for n, key in enumerate(keys) if key != TRANSPARENT)
    return hashlib.sha256(text.encode()).hexdigest()


def _key(item):
    return item["key"] if item else TRANSPARENT


def _options(config, execution):
    return config["options"] | (execution["options"] if execution else {})


def _selects(selector, item):
    names = {"*", item["name"], *(f"tag:{tag}" for tag in item.get("tags", []))} if item else set()
    return any(choice.lower() in names for choice in selector)


def _matches(match, entries, cache):
    options = _options(*entries[1:3])
    return (
        all(
            _selects(match[name], e)
            for name, e in zip(_DIMENSIONS, entries, strict=True)
            if name in match
        )
        and _selects(match.get("axes", {}).get("cache", ["*"]), cache)
        and ("backends" not in match or entries[1]["backend"] in match["backends"])
        and all(options.get(name) in values for name, values in match.get("options", {}).items())
    )


def _compatible(document, model, config, execution, device):
    name = config["backend"]
    backend = next(item for item in document["backends"] if f"t/{item['name']}" == name)
    table = {row["op"] for row in document["op_capabilities"] if row["backend"] == name}
    return all(
        not allowed or value in allowed
        for value, allowed in (
            (model["format"], backend["formats"]),
            (device["kind"], backend["device_kinds"]),
            (name, device["backends"]),
            (device["architecture"], config["architectures"]),
            (name, execution and execution["backends"]),
        )
    ) and (not backend["op_version"] or backend["fallback"] or table >= set(model["ops"]))
