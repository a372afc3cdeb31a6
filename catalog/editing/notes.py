"""What history says about a write, in the same words through every door."""

from collections.abc import Iterable

from catalog.core.entries import Entry
from catalog.files.source import Source

# The choice that an edit which changes fingerprints offers.
KEPT_IDS = "Kept the IDs."
MADE_SUCCESSOR = "Made a successor."


def imported(sources: Iterable[Source]) -> str:
    return f"Imported {', '.join(source.name for source in sources)}."


def read_ops(file_name: str) -> str:
    return f"Read the ops of {file_name}."


def restored(revision: int) -> str:
    return f"Restored revision {revision}."


def made_variants(entry: Entry) -> str:
    return f"Made variants of {entry.name}."


def joined(*notes: str) -> str:
    """What was done, and then why, as the user put it."""
    return " ".join(filter(None, notes))
