"""What a scene draws into."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade.text import printable
from arcade.width import columns

WIDTH, HEIGHT = 80, 24

Stroke = tuple[int, str, str]  # x, text, and a role that the theme gives a look


class Target(NamedTuple):
    """Some cells that can be clicked. A click does only what keys can, so it is given as those keys."""

    columns: range
    rows: range
    keys: Sequence[str]


class Canvas:
    """Each row is a list of strokes, later ones on top. Rows compare in one step, so most are never rasterised."""

    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.width = width
        self.height = height
        self.rows: list[list[Stroke]] = [[] for _ in range(height)]
        self._targets: list[Target] = []

    def put(self, x: int, y: int, text: str, role: str = "text") -> None:
        """Whatever falls outside the canvas is clipped."""
        if 0 <= y < self.height:
            self.rows[y].append((x, text, role))

    def spans(self, x: int, y: int, *spans: tuple[str, str]) -> int:
        """Puts (text, role) pairs one after another, and returns the column after them."""
        for text, role in spans:
            self.put(x, y, text, role)
            x += columns(text)
        return x

    def centre(self, y: int, text: str, role: str = "text") -> None:
        """Puts text in the middle of a row."""
        self.put(max(0, (self.width - columns(text)) // 2), y, text, role)

    def paragraph(self, x: int, y: int, lines: list[str], role: str = "text") -> None:
        """Puts lines one under another."""
        for row, line in enumerate(lines, start=y):
            self.put(x, row, line, role)

    def clickable(self, x: int, y: int, width: int, height: int, *keys: str) -> None:
        """Makes a click in a rectangle press those keys."""
        self._targets.append(Target(range(x, x + width), range(y, y + height), keys))

    def keys_at(self, x: int, y: int) -> Sequence[str]:
        """What a click on that cell presses. Later targets are on top."""
        return next((keys for columns, rows, keys in reversed(self._targets) if x in columns and y in rows), ())

    def overlay(self, other: "Canvas") -> None:
        """Adds all that was drawn on another canvas, which is quicker than drawing it again."""
        for row, strokes in zip(self.rows, other.rows, strict=True):
            row += strokes

    def wipe(self, y: int) -> None:
        """Empties a row."""
        if 0 <= y < self.height:
            self.rows[y].clear()


def glyphs(text: str) -> str | list[str]:
    """One item for each column. The second column of a wide character is an empty string."""
    text = printable(text)
    if text.isascii() or _ONE_COLUMN.issuperset(text):
        return text
    cells: list[str] = []
    for character in text:
        if width := columns(character):
            cells += [character, ""][:width]
        elif cells:  # a mark joins the letter before it
            cells[-1 if cells[-1] else -2] += character
    return cells


# Every other character that the art may use is in the Linux console's font, and has a stand-in here.
ASCII_STAND_INS = dict(zip("─│┌┐└┘█▓▒░▀▄·•►◄▲▼×", '-|++++#%:."..o><^vx', strict=True))
_ONE_COLUMN = frozenset(ASCII_STAND_INS) | {chr(code) for code in range(128)}
