"""YAML and JSON to plain data in which every scalar is the text that was typed."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from catalog.core.problems import BenchgridError, Path, dotted
from catalog.core.shapes import field_name
from catalog.files.source import Source

MAX_DEPTH = 40
MAX_VALUES = 5_000_000
"""Counted before parsing, as commas, opening brackets and, in YAML, lines."""
MAX_ALIASED_SIZE = 20_000_000
"""The characters that aliases stand for, with each value counted as 20 more."""

_VALUE_OVERHEAD = 20
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_PASTED = {
    "(?m)^```": "Remove the ``` lines around it",
    "\N{NO-BREAK SPACE}": "Replace the no-break space with a plain one",
    "[“”]": "Use straight quotes",
}
_YAML_HINTS = _PASTED | {
    r"\t": "Indent with spaces, not tabs",
    r"(\*|\$\{).{0,200}$": "Put quotes around *, and around ${...} inside [ ]",
    r"(?m)^[^{\n]*: [^{\n]*: ": "Put quotes around text that holds ': '",
}
_JSON_HINTS = _PASTED | {
    r",\s*[]}]": "Remove the comma after the last item",
    r"(?m)(^|\s)(//|/\*|#)": "JSON has no comments; YAML has",
}


class _Map(dict[str, Any]):
    __slots__ = ("lines",)
    lines: dict[str, int]


class _List(list[Any]):
    __slots__ = ("lines",)
    lines: dict[int, int]


def parse(source: Source, *, numbers: bool = False) -> Any:
    """The file's data. With `numbers`, those of a JSON file stay numbers."""
    text = source.text()
    if not text.strip():
        return None
    as_json = is_json(source, text)
    if sum(map(text.count, ",[{" if as_json else ",[{\n")) > MAX_VALUES:
        raise BenchgridError(f"{source.name}: has more than {MAX_VALUES:,} values")
    if as_json:
        return _parse_json(source.name, text, numbers)
    try:
        return _YamlReader(source.name, yaml.parse(text, yaml.CBaseLoader)).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        start = error.context_mark.line + 1 if error.context_mark else line
        context = f" {error.context} from line {start}" if error.context else ""
        hint = _hint(_YAML_HINTS, text, line)
        raise BenchgridError(
            f"{source.name}:{line}: not YAML: {error.problem}{context}{hint}"
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise BenchgridError(f"{source.name}:{line}: not a text file: {error.reason}") from None


def is_json(source: Source, text: str) -> bool:
    untold = source.suffix not in (".yaml", ".yml")
    return source.suffix == ".json" or (untold and bool(re.match(r"\s*\{", text)))


def locate(name: str, data: Any, path: Path) -> str:
    """Where a value stands: `lab.yaml:12`, or `lab.json, models[3]` where lines are not known."""
    line = None
    for wanted in path:
        lines = getattr(data, "lines", {})
        same = (key for key in lines if field_name(key) == field_name(wanted))
        step = wanted if wanted in lines else next(same, None)
        if step is None:
            break
        line, data = lines[step], data[step]
    return f"{name}:{line}" if line else ", ".join(filter(None, (name, dotted(path[:2]))))


def _hint(hints: dict[str, str], text: str, line: int) -> str:
    """The parser may notice a slip only on the line after it."""
    near = "\n".join(text.split("\n")[max(line - 2, 0) : line])
    return next((f". {hint}" for slip, hint in hints.items() if re.search(slip, near)), "")


def _parse_json(name: str, text: str, numbers: bool) -> Any:
    def without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result = dict(pairs)
        if len(result) == len(pairs):
            return result
        for key, value in pairs:
            if value != result[key]:
                both = " and ".join(_summary(item) for item in (value, result[key]))
                raise BenchgridError(f"{name}: {key!r} is given twice, as {both}")
        return result

    number = None if numbers else str
    try:
        return json.loads(
            text, object_pairs_hook=without_duplicates, parse_int=number, parse_float=number
        )
    except json.JSONDecodeError as error:
        hint = _hint(_JSON_HINTS, text, error.lineno)
        raise BenchgridError(f"{name}:{error.lineno}: not JSON: {error.msg}{hint}") from None
    except (RecursionError, ValueError):
        raise BenchgridError(f"{name}: is nested too deeply, or holds too long a number") from None


def _summary(value: Any) -> str:
    return json.dumps(value.get("name", value) if isinstance(value, dict) else value)[:200]


def _may_be_one_flag(first: Any, second: Any) -> bool:
    """In `[--features=a,b]`, YAML splits the flag at its comma."""
    return (
        getattr(first, "value", "").startswith("-")
        and hasattr(second, "value")
        and not (first.style or second.style)
        and "=" in first.value
        and first.end_mark.index + 1 == second.start_mark.index
        and not second.value.startswith("-")
    )


class _YamlReader:
    """Builds values from the parser's events, which lets it keep lines and enforce limits."""

    def __init__(self, name: str, events: Iterator[Any]) -> None:
        self.name, self.events = name, events
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = self.aliased = 0

    def document(self) -> Any:
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (value := self.value(event, 0)) is not None:
                if found is not None:
                    raise self.error(event, "a second YAML document starts here; use `include`")
                found = value
        return found

    def error(self, event: Any, message: str) -> BenchgridError:
        return BenchgridError(f"{self.name}:{event.start_mark.line + 1}: {message}")

    def value(self, event: Any, depth: int) -> Any:
        start = self.size
        self.size += _VALUE_OVERHEAD
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(event, f"no anchor &{event.anchor} is complete before this alias")
            value, size = self.anchors[event.anchor]
            self.size += size
            self.aliased += size
            if self.aliased > MAX_ALIASED_SIZE:
                raise self.error(event, f"aliases expand past {MAX_ALIASED_SIZE:,} characters")
            return value
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise self.error(event, f"YAML tags such as {event.tag} are not read; quote the text")
        if isinstance(event, yaml.ScalarEvent):
            self.size += len(event.value)
            value = None if event.implicit[0] and event.value in _NULLS else event.value
        elif depth >= MAX_DEPTH:
            raise self.error(event, f"nested deeper than {MAX_DEPTH} levels")
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.sequence(depth + 1)
        else:
            value = self.mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - start)
        return value

    def sequence(self, depth: int) -> _List:
        items = _List()
        items.lines = {}
        last = None
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            if _may_be_one_flag(last, event):
                both = f"{items[-1][:80]},{event.value[:80]}"
                advice = "Put quotes around it for one, or a space after the comma for two"
                raise self.error(event, f"{both} may be one argument or two. {advice}")
            items.lines[len(items)] = event.start_mark.line + 1
            items.append(self.value(event, depth))
            last = event
        return items

    def mapping(self, depth: int) -> _Map:
        pairs = _Map()
        pairs.lines = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            line = event.start_mark.line + 1
            if not isinstance(event, yaml.ScalarEvent):
                raise self.error(event, "a key must be plain text")
            key, value = event.value, self.value(next(self.events), depth)
            self.size += len(key)
            if key == "<<" and event.implicit[0]:
                for merged in value if isinstance(value, list) else [value]:
                    if not isinstance(merged, dict):
                        raise self.error(event, "<< merges only maps")
                    pairs.update({name: merged[name] for name in merged if name not in pairs})
            elif key in pairs.lines:
                raise self.error(event, f"{key!r} is given twice, first on line {pairs.lines[key]}")
            else:
                pairs[key], pairs.lines[key] = value, line
        return pairs
