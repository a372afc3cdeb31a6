"""The failure of one run, which does not stop the others."""

from benchmarks.reports.result import Status
from catalog.core.problems import BenchgridError


class RunError(BenchgridError):
    def __init__(self, message: str, status: Status = "failed", log: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.log = log
