"""Turns a row of strokes into a row of cells."""

from collections.abc import Sequence
from functools import lru_cache

from arcade.terminal.pens import PLAIN, Pen
from arcade.ui.canvas import ASCII_STAND_INS, Stroke, glyphs

# A character and its pen. A space needs no particular pen, unless it is reversed.
Cell = tuple[str, Pen | None]
BLANK: Cell = (" ", None)

_TO_ASCII = str.maketrans(ASCII_STAND_INS)


@lru_cache(maxsize=512)
def _cells(text: str, pen: Pen, ascii_only: bool) -> tuple[list[Cell], bool]:
    """The text's cells, and whether any of them may be half of a wide character."""
    characters = glyphs(text.translate(_TO_ASCII) if ascii_only else text)
    unusual = isinstance(characters, list)
    if unusual and ascii_only:
        characters = [character if character.isascii() and character else "?" for character in characters]
    return [(character, pen) if character != " " or pen.reverse else BLANK for character in characters], unusual


def rasterise(strokes: Sequence[Stroke], width: int, pens: dict[str, Pen], ascii_only: bool) -> list[Cell]:
    """The cells of a row, with later strokes over earlier ones."""
    row, any_unusual = [BLANK] * width, False
    for x, text, role in strokes:
        cells, unusual = _cells(text, pens.get(role, PLAIN), ascii_only)
        if x < 0 or x + len(cells) > width:
            cells, x = cells[max(0, -x) : max(0, width - x)], max(0, x)
        row[x : x + len(cells)] = cells
        any_unusual |= unusual
    return _without_halves(row) if any_unusual else row


def _without_halves(row: list[Cell]) -> list[Cell]:
    """Blanks what is left of a wide character that was clipped or partly covered."""
    whole, x = [BLANK] * len(row), 0
    while x < len(row):
        width = len(glyphs(row[x][0]))
        if width == 1:
            whole[x] = row[x]
        elif width == 2 and x + 1 < len(row) and not row[x + 1][0]:
            whole[x : x + 2] = row[x], ("", row[x][1])
            x += 1
        x += 1
    return whole
