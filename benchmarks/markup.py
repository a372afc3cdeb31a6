"""What reports for people share: their formats, and the quoting that keeps users' text as text."""

import re
from collections.abc import Callable

REPORT_FORMATS = {"text": "text/plain", "json": "application/json", "markdown": "text/markdown"}
ID_DIGITS = 12
"""As much of an ID as people are shown."""
COMMENT_BYTES = 60_000
"""GitHub takes 65,536 characters; the rest is for what a workflow puts around it."""

_LONGEST = 400

Quote = Callable[[str], str]
"""`printable` for a terminal, or `code` for Markdown."""


def printable(text: str) -> str:
    """On one line, with no control character for a terminal to act on."""
    if len(text) > _LONGEST:
        text = f"{text[: _LONGEST // 2]}…{text[-_LONGEST // 2 :]}"
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def code(text: str) -> str:
    """A code span, in which markup, mentions and links are all text."""
    text = printable(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text or text != text.strip() else ""
    return f"{fence}{padding}{text}{padding}{fence}"
