"""Copies of an entry that differ in one value, such as a batch size or a number of threads."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from catalog.core.documents import Draft
from catalog.core.entries import Entry, KeyedEntry
from catalog.core.frozen import Catalog
from catalog.core.keys import UUID_LENGTH, as_key
from catalog.core.problems import BenchgridError, InvalidError, Problem
from catalog.editing.copies import copy_of

VALUE = "{value}"
MAX_VARIANTS = 1000


def variant_drafts(
    catalog: Catalog, entry: Entry, values: Sequence[str], suffix: str, changes: Any
) -> list[Draft]:
    """One new entry for each value, which stands wherever `suffix` and `changes` say `{value}`.

    With the suffix `batch-{value}`, keys and names end in `-batch-16`, and so on. The suffix
    `batch` means the same.
    """
    if not isinstance(entry, KeyedEntry):
        raise BenchgridError(f"The {entry.noun} {entry.name!r} has no key, so it has no variants.")
    suffix = suffix.strip().removeprefix("-")
    if VALUE not in suffix:
        suffix = f"{suffix.removesuffix('-')}-{VALUE}".removeprefix("-")
    if problems := _problems(entry, values, suffix):
        raise InvalidError(problems)
    template = copy_of(catalog, entry, changes) | {"reserved": False}
    uuid, own_suffix = entry.key[:UUID_LENGTH], entry.key[UUID_LENGTH:]
    template["key"] = uuid + _suffixed(own_suffix, suffix)
    if template["name"] == entry.name:
        template["name"] = _suffixed(entry.name, suffix)
    if template["aliases"] == list(entry.aliases):
        template["aliases"] = []
    # Another file has another checksum, and the old one would give it the old fingerprints.
    moved = template.get("source") != getattr(entry, "source", None)
    if moved and template.get("checksum") == getattr(entry, "checksum", ""):
        template["checksum"] = ""
    return [Draft(type(entry), _filled(template, value)) for value in dict.fromkeys(values)]


def _problems(entry: KeyedEntry, values: Sequence[str], suffix: str) -> list[Problem]:
    if not 0 < len(values) <= MAX_VARIANTS:
        return [Problem(f"needs from 1 to {MAX_VARIANTS:,} values", path=("values",))]
    parts = [("suffix", suffix), *(("values", value) for value in values)]
    return [
        Problem(f"{text!r} goes into a key, which holds no ':' or white space", path=(field,))
        for field, text in parts
        if not text or not as_key(f"{entry.key}-{text}")
    ]


def _suffixed(text: str, suffix: str) -> str:
    """A variant of `…-batch-16` by batch size is its sibling, not `…-batch-16-batch-64`."""
    if suffix != VALUE:
        text = re.sub("-" + re.escape(suffix).replace(re.escape(VALUE), "[^-]+") + "$", "", text)
    return f"{text}-{suffix}"


def _filled(template: Any, value: str) -> Any:
    if isinstance(template, Mapping):
        return {name: _filled(item, value) for name, item in template.items()}
    if isinstance(template, list | tuple):
        return [_filled(item, value) for item in template]
    return template.replace(VALUE, value) if isinstance(template, str) else template
