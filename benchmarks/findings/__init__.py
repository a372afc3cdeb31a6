"""What is valid in a catalog, but probably a mistake. `checks` reads what `survey` gathers."""

from benchmarks.findings.checks import CODES, Finding, findings

__all__ = ["CODES", "Finding", "findings"]
