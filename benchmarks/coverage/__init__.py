"""Models' ops against backends' tables. Every function gives a result that is ready for JSON."""

from benchmarks.coverage.report import COVERAGE_FILTERS, coverage
from benchmarks.coverage.versions import compare_tables

__all__ = ["COVERAGE_FILTERS", "compare_tables", "coverage"]
