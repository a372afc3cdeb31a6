"""Catalogs of other times and places: snapshots, files, and the one that a CI job is pinned to."""
