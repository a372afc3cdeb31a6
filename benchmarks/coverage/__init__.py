"""Models' ops against backends' tables. Every function gives a result that is ready for JSON."""

from benchmarks.coverage.report import coverage
from benchmarks.coverage.versions import compare_tables

__all__ = ["compare_tables", "coverage"]
