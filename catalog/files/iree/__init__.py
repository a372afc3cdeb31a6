"""IREE's benchmark exports: reading them as a catalog file, and spelling entries as they do."""

from catalog.files.iree.document import to_document
from catalog.files.iree.reading import is_execution_export

__all__ = ["is_execution_export", "to_document"]
