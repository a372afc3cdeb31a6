"""The catalog in the database: `current` reads it, and `write` is the one way to change it."""

from catalog.store.outcome import Impact, Outcome
from catalog.store.reading import current
from catalog.store.writing import Author, StaleError, locked, save, write

__all__ = ["Author", "Impact", "Outcome", "StaleError", "current", "locked", "save", "write"]
