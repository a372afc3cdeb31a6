"""What is recorded about the matrix. The matrix itself has no table."""

from benchmarks.models.snapshots import Departures, Snapshot

__all__ = ["Departures", "Snapshot"]
