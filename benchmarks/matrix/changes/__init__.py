"""What differs between the matrices of two catalogs.

`runs` gives the added, removed and changed runs. Within the edits' `reach`, `comparison` finds the
modules that may differ, and `pairing` each one's runs. `impact` sums them up for a preview.
"""
