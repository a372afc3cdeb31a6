"""The matrix summed up for the admin's pages.

The matrix page has a table for each of `sections`, and shows one page of it, from `sheets`. An
entry's page counts its runs with `census`, and a suite's page accounts for its `blocks`.
"""
