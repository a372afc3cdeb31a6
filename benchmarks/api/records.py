"""The schemas of a run and of a module."""

from catalog.api.schemas import (
    ANYTHING,
    BOOLEAN,
    INTEGER,
    TEXT,
    WORDS,
    either,
    list_of,
    map_of,
    nullable,
    one_of,
    record,
)
from catalog.core.entries import Report
from catalog.core.shapes import RecordOf, Runner
from catalog.core.shapes.base import Schema

_NAME = nullable(TEXT)
_COMMANDS = either(WORDS, list_of(WORDS)) | {"description": "One argument list, or several."}


def _extras_of(stage: str) -> dict[str, Schema]:
    return {f"{stage}_env": map_of(TEXT), f"{stage}_files": map_of(TEXT)}


_MODULE = {
    **dict.fromkeys(("id", "name", "module_id", "module_fingerprint", "model"), TEXT),
    **dict.fromkeys(("import_config", "compile_config", "backend", "toolchain"), _NAME),
    "compile": _COMMANDS,
}
_MODULE_EXTRAS = {
    "source": TEXT,
    "checksum": TEXT,
    "fetch": BOOLEAN,
    "version_command": WORDS,
    "report": RecordOf(Report).schema(),
    "import": _COMMANDS,
    **_extras_of("import"),
    **_extras_of("compile"),
}
_RUN = _MODULE | {
    "fingerprint": TEXT,
    "execution_config": _NAME,
    "device": TEXT,
    "input": _NAME,
    "run": _COMMANDS,
    "options": map_of(ANYTHING),
    "suites": WORDS,
    "runner": nullable(Runner().schema()),
    "timeout_minutes": nullable(INTEGER),
}
_RUN_EXTRAS = _MODULE_EXTRAS | {
    "axes": map_of(TEXT),
    "input_source": TEXT,
    "input_checksum": TEXT,
    "pinned_cores": list_of(INTEGER),
    **_extras_of("run"),
}
_DERIVATION = {"imported_model_id": TEXT, "keys": map_of(either(TEXT, map_of(TEXT)))}
_FOUND_IN = {"snapshot": TEXT | {"description": "Where it was found, unless in the live matrix."}}

RUN = record("Run", _RUN_EXTRAS, **_RUN)
RESOLVED = either(
    record("ResolvedRun", _RUN_EXTRAS | _FOUND_IN, type=one_of("run"), **_RUN, **_DERIVATION),
    record(
        "ResolvedModule",
        _MODULE_EXTRAS | _FOUND_IN,
        type=one_of("module"),
        **_MODULE,
        **_DERIVATION,
        runs=INTEGER,
    ),
    {
        "title": "ResolvedEntry",
        "description": "An entry as a catalog file holds it, with the number of its runs.",
        "type": "object",
        "properties": {"type": {"not": one_of("run", "module")} | TEXT, "runs": INTEGER},
        "required": ["type"],
    },
)
