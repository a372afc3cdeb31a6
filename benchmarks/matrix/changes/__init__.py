"""What differs between the matrices of two catalogs.

`runs` gives the added, removed and changed runs. It asks `comparison` which modules an edit can
have reached, and that asks `pairing` about each one's runs. `impact` sums them up for a preview.
"""
