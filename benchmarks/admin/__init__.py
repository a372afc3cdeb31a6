"""The admin's pages for what is derived: the matrix, runs, results, ops and snapshots."""

from benchmarks.admin import panels

__all__ = ["panels"]
