"""Runs a share of the matrix on this host. It reads run records, and knows no database."""

DEFAULT_MINUTES = 60
"""The time limit of a run that has none."""
