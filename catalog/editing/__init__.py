"""Edits that take more than a document, and their history. The admin and the API share them."""
