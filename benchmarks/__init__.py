"""What is derived from the catalog: runs, exports, snapshots and results."""
