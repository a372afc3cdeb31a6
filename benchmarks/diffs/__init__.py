"""The `diff` report: the runs that differ between two catalogs, by the edit that caused it.

`report` takes the runs from `matrix.changes` and the entries from `edits`, and `causes` says which
edits explain which runs.
"""
