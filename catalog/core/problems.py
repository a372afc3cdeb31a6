"""The errors that users see."""

import difflib
import heapq
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

Path = tuple[str | int, ...]

MAX_PROBLEMS = 100
"""Checking stops past these. Each costs a search for near names, and nobody reads on."""
_SHORTLIST = 20


class BenchgridError(Exception):
    """A failure that its message explains: shown without a traceback, or as a 400."""


class NotFoundError(BenchgridError):
    """A name, key or ID that nothing answers to."""


@dataclass(frozen=True)
class Problem:
    """One thing wrong with an edit."""

    message: str
    place: str = ""
    path: Path = ()
    """The field within the entry's document, so that a form can mark it."""

    def __str__(self) -> str:
        return ": ".join(part for part in (self.place, dotted(self.path), self.message) if part)


class InvalidError(BenchgridError):
    """An edit that was refused whole, with everything that is wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(islice(problems, MAX_PROBLEMS + 1))
        if len(self.problems) > MAX_PROBLEMS:
            self.problems[-1] = Problem(f"Stopped after {MAX_PROBLEMS} problems. There are more.")
        super().__init__("\n".join(map(str, self.problems)))


class ConflictError(InvalidError):
    """An edit that would overwrite someone else's."""


def dotted(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def suggest(text: str, choices: Iterable[str], few: int = 15) -> str:
    """A sentence to append that names the valid choices: all if few, else the nearest."""
    spellings = {choice.casefold(): choice for choice in choices}
    if not spellings:
        return ""
    wanted = text.casefold()[:200]
    near = difflib.get_close_matches(wanted, _shortlist(wanted, spellings))
    near = near or [folded for folded in spellings if wanted in folded][:3]
    hint = f" Did you mean {' or '.join(repr(spellings[name]) for name in near)}?" if near else ""
    if len(spellings) <= few:
        hint += f" Valid: {', '.join(sorted(spellings.values()))}."
    return hint


def _shortlist(wanted: str, names: Iterable[str]) -> list[str]:
    """The names that share most pairs of letters. difflib takes too long over thousands."""
    pairs = {wanted[start : start + 2] for start in range(min(len(wanted), 40))}

    def likeness(name: str) -> float:
        return sum(map(name.__contains__, pairs)) / (len(name) + len(wanted) + 1)

    return heapq.nlargest(_SHORTLIST, names, key=likeness)
