"""The admin's pages for the catalog. They read the frozen catalog and write through the store."""

from catalog.admin import kinds, own_panels

__all__ = ["kinds", "own_panels"]
