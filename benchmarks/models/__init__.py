"""What is recorded about the matrix. The matrix itself has no table."""

from benchmarks.models.results import Commit, Measurement, Series, Upload
from benchmarks.models.snapshots import Departures, Snapshot

__all__ = ["Commit", "Departures", "Measurement", "Series", "Snapshot", "Upload"]
