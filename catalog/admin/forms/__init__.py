"""Forms are only a way to type a document. Whether it is valid is for the store to say."""

from catalog.admin.forms.entry import EntryForm

__all__ = ["EntryForm"]
