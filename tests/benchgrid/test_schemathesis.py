"""Requests generated from the OpenAPI schema, against a real server.

The run is short and seeded. For a long one: FUZZ_EXAMPLES=40 pytest -s THIS_FILE
"""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import orjson

from tests.support.catalogs import small

LONG_RUN = os.environ.get("FUZZ_EXAMPLES")
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)
# Text that is wholly random names nothing, and would get no further than the first look-up.
CONFIG = """
[dictionaries.names]
values = {names}
[generation.dictionaries]
string = {{dictionary = "names", probability = 0.5}}
[parameters]
"path.name" = {{dictionary = "names", probability = 0.9}}
"header.If-Match" = "*"
"""


def test_no_request_gets_a_500_or_a_reply_outside_the_schema(site):
    document = small() | {
        "inputs": [{"name": "zeros"}],
        "import_configs": [{"name": "convert", "format": "tflite"}],
        "op_capabilities": [{"op": "Add", "backend": "kiln/cpu", "version": "1"}],
        "axes": [{"name": "cache", "position": 4, "default": "warm", "values": [{"name": "cold"}]}],
        "rules": [{"name": "slow", "reason": "Slow.", "timeout_minutes": 90}],
        "durations": [{"name": "measured"}],
    }
    entries = [entry for part in document.values() if isinstance(part, list) for entry in part]
    names = [entry.get("name") or entry["op"] for entry in entries]
    names += ["kiln/cpu", "cold", "first", "live", "tag:large", "*", "1", "1/2", "${model.name}"]
    (site.folder / "small.json").write_bytes(orjson.dumps(document))
    (site.folder / "schemathesis.toml").write_text(
        CONFIG.format(names=orjson.dumps(names).decode())
    )
    site.run("init", "--empty")
    site.run("import_catalog", "small.json")
    site.run("snapshot", "first")
    server = site.serve(BENCHGRID_ACCESS_LOG="1")

    run = subprocess.run(
        [
            *(
                Path(sys.executable).with_name("schemathesis"),
                "run",
                f"{server.url}/api/v1/schema/",
            ),
            *("--header", f"Authorization: {site.token()['Authorization']}"),
            *("--checks", ",".join(CHECKS), "--max-redirects", "0"),
            *("--phases", "coverage,fuzzing" if LONG_RUN else "fuzzing"),
            *("--max-examples", LONG_RUN or "4", "--seed", "1", "--no-shrink"),
            *("--suppress-health-check", "all", "--warnings", "off"),
        ],
        cwd=site.folder,
        capture_output=True,
        text=True,
    )

    statuses = Counter(re.findall(r'HTTP/1\.1" (\d+)', server.log.read_text()))
    print(f"{statuses.total():,} requests: {dict(statuses.most_common())}")
    assert run.returncode == 0, run.stdout + run.stderr
    assert statuses["200"] > 20 and statuses["201"] > 0
