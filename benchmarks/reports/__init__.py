"""What was measured: metrics, the reports that tools write, and the record of one run."""
