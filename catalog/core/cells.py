"""Text in a CSV cell stays text: a spreadsheet would run one that starts like a formula."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_text_cell(text: str) -> str:
    """An apostrophe goes in front, also of those that the text has, so that reading can undo it."""
    return f"'{text}" if text.lstrip("'").startswith(_FORMULA_STARTS) else text


def from_text_cell(text: str) -> str:
    guarded = text.startswith("'") and text.lstrip("'").startswith(_FORMULA_STARTS)
    return text[1:] if guarded else text
