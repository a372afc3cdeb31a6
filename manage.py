#!/usr/bin/env python
"""The `benchgrid` command, for use in a checkout."""

from benchgrid.cli import main

if __name__ == "__main__":
    main()
