"""Writing keys into a catalog file's text, and changing nothing else in it."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import yaml

from catalog.core.entries import KIND_OF_SECTION, Axis, AxisValue, KeyedEntry, Kind
from catalog.core.problems import BenchgridError
from catalog.core.shapes import field_name
from catalog.files import syntax
from catalog.files.source import Source


class Keyless(NamedTuple):
    kind: Kind
    document: Any
    axis: Any
    """For an axis value, the name of its axis."""


def with_keys(source: Source, key_for: Callable[[Keyless], str]) -> bytes:
    """The file's content, in its own encoding, with a key in each entry that had none."""
    text = source.text()
    data = json.loads(json.dumps(syntax.parse(source)))  # A copy in which aliases share nothing.
    # Positions come from an ASCII copy of equal length, which the YAML parser reads even if it is
    # JSON with surrogate escapes, and in which its offsets are those of characters.
    root = yaml.compose(re.sub(r"[^\t\r\n -~]|\\(?=u[dD])", "_", text), yaml.CBaseLoader)
    quote = '"' if syntax.is_json(source, text) else ""
    edits = []
    for entry, node in _entries(data, root):
        if not str(value_of(entry.document, "key") or "").strip():
            key = key_for(entry)
            edits.append(_insertion(text, node, key, quote))
            entry.document[_spelling(entry.document, "key")] = key
    pieces, position = [], 0
    for start, end, inserted in sorted(edits):
        pieces += [text[position:start], inserted]
        position = end
    content = source.encode("".join([*pieces, text[position:]]))
    try:
        if syntax.parse(Source(source.name, content)) == data:
            return content
    except BenchgridError:
        pass
    raise BenchgridError(
        f"{source.name}: keys cannot be written in without changing what else it says, as when "
        "an entry's anchor is used elsewhere. Nothing was written."
    )


def value_of(document: Mapping[str, Any], field: str) -> Any:
    return document.get(_spelling(document, field))


def _spelling(document: Mapping[str, Any], field: str) -> str:
    return next((typed for typed in document if field_name(typed) == field), field)


def _entries(data: Any, root: Any) -> Iterator[tuple[Keyless, Any]]:
    for section, kind in KIND_OF_SECTION.items():
        for document, node in _items(data, root, section):
            if issubclass(kind, KeyedEntry):
                yield Keyless(kind, document, value_of(document, "axis")), node
            elif kind is Axis:
                for value, inner in _items(document, node, "values"):
                    yield Keyless(AxisValue, value, value_of(document, "name")), inner


def _items(data: Any, node: Any, field: str) -> Iterator[tuple[Any, Any]]:
    documents, nodes = value_of(data, field), _child(node, field)
    if isinstance(documents, list) and isinstance(nodes, yaml.SequenceNode):
        pairs = zip(documents, nodes.value, strict=True)
        yield from ((item, inner) for item, inner in pairs if item and isinstance(item, dict))


def _child(node: Any, field: str) -> Any:
    return next((value for name, value in node.value if field_name(name.value) == field), None)


def _insertion(text: str, node: Any, key: str, quote: str) -> tuple[int, int, str]:
    """The span to replace, and with what."""
    value = f"{quote}{key}{quote}"
    if blank := _child(node, "key"):
        start, end = blank.start_mark.index, blank.end_mark.index
        return start, end, value if quote or text[start - 1] == " " else f" {value}"
    first = node.value[0][0].start_mark
    before = text[first.index - first.column : first.index]
    newline = re.search(r"\r\n|\r|\n|$", text)[0] or "\n"  # type: ignore[index]
    own_line = newline + re.sub(r"\S", " ", before)
    gap = own_line
    if node.flow_style:
        gap = ", " if before.strip() else f",{own_line}"
    return first.index, first.index, f"{quote}key{quote}: {value}{gap}"
