"""IREE's two formats. Their schema, which imports read too, is in `catalog.files.iree`."""
