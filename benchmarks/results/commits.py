"""The names that results are recorded under."""

import re

from benchmarks.models import Commit
from catalog.core.problems import BenchgridError, NotFoundError, suggest

_HASH = re.compile("[0-9a-fA-F]{7,64}")
_SUGGESTED = 1000


def commit_name(text: str) -> str:
    """Any label will do. A hash is kept in lower case."""
    name = text.strip()
    if not (0 < len(name) <= 255 and name.isprintable()):
        raise BenchgridError(f"A commit is 1 to 255 printable characters, not {text[:100]!r}.")
    return name.lower() if _HASH.fullmatch(name) else name


def find_commit(text: str) -> Commit:
    """By its name or, as git does, by the first seven or more digits of its hash."""
    name = commit_name(text)
    found = list(Commit.objects.filter(name=name))
    if not found and _HASH.fullmatch(name):
        longer = Commit.objects.filter(name__startswith=name)
        found = [commit for commit in longer if _HASH.fullmatch(commit.name)]
    if len(found) > 1:
        raise BenchgridError(f"Several commits start with {name}: {found[0]}, {found[1]}.")
    if not found:
        recent = Commit.objects.values_list("name", flat=True)[:_SUGGESTED]
        raise NotFoundError(f"No results are recorded for {name!r}.{suggest(name, recent)}")
    return found[0]
