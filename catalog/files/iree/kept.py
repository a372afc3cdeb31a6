"""The fields of an export that have no column of ours.

Options hold only text, so these are kept as JSON text, and laid over what the exporter writes.
"""

from functools import cache
from typing import Any

import msgspec
from msgspec import NODEFAULT, Struct

from catalog.core.entries import Entry
from catalog.core.problems import BenchgridError

Fields = dict[str, Any]

FIELDS = "iree_fields"
"""On an entry: the fields of its own object."""
MACHINE_FIELDS = "iree_machine_fields"
"""On a device: those of its machine and the machine's shards."""
RUN_FIELDS = "iree_run_fields"
"""On a suite: those of its runs, modules and imported models, by address."""


def unread(raw: Any, read: Any) -> Any:
    """What `raw` holds beyond the columns that were read from it. Empty if nothing."""
    if isinstance(read, list):
        items = [unread(*pair) for pair in zip(raw, read, strict=True)]
        return items if any(items) else {}
    if not isinstance(read, Struct):
        return {}
    fields = {name: value for name, value in raw.items() if name not in read.__struct_fields__}
    for name, default in _defaults(type(read)).items():
        value = getattr(read, name)
        if default is NODEFAULT:
            if inner := unread(raw[name], value):
                fields[name] = inner
        elif value != default:
            fields[name] = value
    return fields


def overlaid(ours: Any, kept: Any) -> Any:
    if isinstance(ours, dict) and isinstance(kept, dict):
        return ours | {name: overlaid(ours.get(name), value) for name, value in kept.items()}
    if isinstance(ours, list) and isinstance(kept, list) and len(ours) == len(kept):
        return [overlaid(*pair) for pair in zip(ours, kept, strict=True)]
    return kept


def as_text(fields: Fields) -> str:
    return msgspec.json.encode(fields, order="sorted").decode() if fields else ""


def kept_in(entry: Entry, option: str = FIELDS) -> Fields:
    return _parsed(entry, option, entry.options.get(option))


def kept_for_runs(suite: Entry) -> dict[str, Fields]:
    texts = suite.options.get(RUN_FIELDS) or {}
    if not isinstance(texts, dict):
        raise BenchgridError(f"The option {RUN_FIELDS} of suite {suite.name!r} must be a map.")
    return {address: _parsed(suite, RUN_FIELDS, text) for address, text in texts.items()}


def _parsed(entry: Entry, option: str, text: Any) -> Fields:
    try:
        return msgspec.json.decode(text, type=dict) if text else {}
    except (msgspec.DecodeError, TypeError) as error:
        subject = f"The option {option} of {entry.noun} {entry.name!r}"
        raise BenchgridError(f"{subject} must be the text of a JSON object: {error}.") from None


@cache
def _defaults(record: type[Struct]) -> Fields:
    return {
        field.name: field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(record)
    }
