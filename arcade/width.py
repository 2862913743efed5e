"""How wide text is on a terminal."""

from functools import lru_cache

# All that the art may use beyond ASCII. Each is in the Linux console's font, and is one column wide.
DRAWING_CHARACTERS = "─│┌┐└┘█▓▒░▀▄·•►◄▲▼×"


def columns(text: str) -> int:
    """How many columns the text takes."""
    return len(text) if text.isascii() else _measured(text)


@lru_cache(maxsize=256)
def _measured(text: str) -> int:
    if all(character.isascii() or character in DRAWING_CHARACTERS for character in text):
        return len(text)
    from wcwidth import wcwidth  # which takes a tenth of the start-up to import

    return sum(max(0, wcwidth(character)) for character in text)


def padded(text: str, width: int) -> str:
    """The text with spaces after it, to that many columns."""
    return text + " " * (width - columns(text))


def clipped(text: str, width: int) -> str:
    """The text, cut to at most that many columns. A cut is shown by three dots."""
    if columns(text) <= width:
        return text
    text = text[:width]
    while columns(text) > width - len("..."):
        text = text[:-1]
    return f"{text}..."
