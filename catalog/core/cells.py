"""Text in a CSV cell stays text: a spreadsheet would run one that starts like a formula."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_text_cell(text: str) -> str:
    """An apostrophe goes in front, also of those that the text has, so that reading can undo it."""
    return f"'{text}" if text.lstrip("'").startswith(_FORMULA_STARTS) else text
