"""The checks, one function for each kind of finding."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import orjson

from benchmarks.findings.survey import Survey
from catalog.core import entries
from catalog.core.entries import KINDS, Entry
from catalog.core.frozen import Catalog
from catalog.core.shapes import fields_of
from catalog.core.tags import idle_tags

CODES = (
    "unset-placeholder",
    "uncompiled-module",
    "empty-suite",
    "empty-block",
    "unknown-tag",
    "unused-rule",
    "identical-configs",
    "unused-entry",
)
"""The most pressing first, which is the order of the findings."""

_LABELS = {"key", "name", "aliases", "description", "tags", "replaces"}
_SUGGESTIONS = 20


@dataclass(frozen=True)
class Finding:
    code: str
    message: str
    """A whole sentence, which names the entry."""
    kind: str
    """The entry's section, such as `models`."""
    id: str
    name: str


def findings(catalog: Catalog) -> list[Finding]:
    return catalog.derive(_findings)


def _findings(catalog: Catalog) -> list[Finding]:
    survey = Survey(catalog)
    found = (
        *_unset_placeholders(survey),
        *_uncompiled_modules(survey),
        *_empty_suites(catalog, survey),
        *_unknown_tags(catalog),
        *_unused_rules(survey),
        *_identical_configs(catalog),
        *_unused_entries(catalog, survey),
    )
    return sorted(dict.fromkeys(found), key=lambda finding: CODES.index(finding.code))


def _finding(code: str, entry: Entry, predicate: str) -> Finding:
    message = f"The {entry.noun} {entry.name!r} {predicate}"
    return Finding(code, message, entry.section, entry.id, entry.name)


def _unset_placeholders(survey: Survey) -> Iterator[Finding]:
    for use, run in survey.unset:
        name = use.placeholder.name
        yield _finding(
            "unset-placeholder",
            use.owner,
            f"reads ${{{name}}} in `{use.field}`, which is unset for {run!r}. "
            f"Set it, or write ${{{name}?}} to leave the argument out.",
        )


def _uncompiled_modules(survey: Survey) -> Iterator[Finding]:
    for build, bits in survey.builds.items():
        toolchain = build.toolchain
        if build.config or not toolchain.compile_stage.commands:
            continue
        if any("${MODULE_DIR}" in text for text in toolchain.run_stage.templates):
            message = (
                f"has runs on {toolchain.name} that read ${{MODULE_DIR}}, but no compile config "
                "for them, so nothing is compiled."
            )
            for _, suite, _ in survey.matching.blocks_in(bits):
                yield _finding("uncompiled-module", suite, message)


def _empty_suites(catalog: Catalog, survey: Survey) -> Iterator[Finding]:
    for suite in catalog.active(entries.Suite):
        bits = survey.matching.suite_bits.get(suite.id, 0)
        if not bits & survey.yielding:
            yield _finding("empty-suite", suite, "yields no run.")
            continue
        for number, (bit, _, _) in enumerate(survey.matching.blocks_in(bits), 1):
            if not bit & survey.yielding:
                yield _finding("empty-block", suite, f"gets no run from its block {number}.")


def _unknown_tags(catalog: Catalog) -> Iterator[Finding]:
    for number, use in enumerate(idle_tags(catalog)):
        # Suggestions are limited, since each one compares with every tag.
        complaint = use.complaint(catalog, suggesting=number < _SUGGESTIONS)
        yield _finding("unknown-tag", use.owner, complaint)


def _unused_rules(survey: Survey) -> Iterator[Finding]:
    matching, matched = survey.matching, survey.yielding | survey.skipping
    for rule in matching.rules_in(~matched):
        yield _finding("unused-rule", rule, "matches no run.")
    for rule in matching.rules_in(matched & ~survey.yielding & ~matching.skip_bits):
        yield _finding("unused-rule", rule, "matches only runs that another rule skips.")


def _identical_configs(catalog: Catalog) -> Iterator[Finding]:
    for kind in (entries.ImportConfig, entries.CompileConfig, entries.ExecutionConfig):
        fields = [f.attribute for name, f in fields_of(kind).items() if name not in _LABELS]
        firsts: dict[bytes, Entry] = {}
        for config in catalog.active(kind):
            content = [_comparable(name, getattr(config, name)) for name in fields]
            if (first := firsts.setdefault(orjson.dumps(content), config)) is not config:
                message = f"is identical to {first.name!r}, under another key."
                yield _finding("identical-configs", config, message)


def _comparable(field: str, value: Any) -> Any:
    return sorted(value) if field in ("architectures", "backends") else value


def _unused_entries(catalog: Catalog, survey: Survey) -> Iterator[Finding]:
    for kind in KINDS:
        if not issubclass(kind, entries.KeyedEntry):
            continue
        for entry in catalog.active(kind):
            if entry.id not in survey.selected:
                yield _finding("unused-entry", entry, "is in no suite.")
            elif entry.id not in survey.running:
                message = "is in a suite, but all its runs are incompatible or skipped."
                yield _finding("unused-entry", entry, message)
