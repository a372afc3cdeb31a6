"""Runs a share of the matrix on this host. It reads run records, and knows no database."""
