"""Catalog files: bytes to drafts, and a catalog back to bytes."""
