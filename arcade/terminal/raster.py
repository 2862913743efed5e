"""Turns a row of strokes into a row of cells."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from wcwidth import iter_graphemes
from wcwidth import width as width_of

from arcade.terminal.pens import BLANK, LOWER_HALF, PLAIN, UPPER_HALF, Cell, Pen
from arcade.text import printable
from arcade.ui.canvas import Stroke
from arcade.ui.pixels import CLEAR, Strip
from arcade.ui.theme import BASE

# All that the art may use beyond ASCII, and its stand-ins. Each is in the Linux console's font.
_TO_ASCII = str.maketrans("─│┌┐└┘█▓▒░▀▄·•►◄▲▼×", '-|++++#%:."..o><^vx')
_FULL_BLOCK = "█"
_VIRAMA = 9  # the combining class of the mark that joins two consonants


def glyphs(text: str) -> list[str]:
    """Returns what goes in each column: a letter with its marks, or '' for the second half of a wide one.

    >>> glyphs("a山")
    ['a', '山', '']
    """
    if text.translate(_TO_ASCII).isascii():  # nearly all text is, and each of those characters takes one column
        return list(printable(text))
    letters: list[str] = []
    for piece in iter_graphemes(printable(text)):
        if letters and (width_of(piece) == 0 or _is_conjunct(letters[-1], piece)):
            letters[-1] += piece
        else:
            letters.append(piece)
    return [cell for letter in letters for cell in [letter, ""][: width_of(letter)]]


def _is_conjunct(first: str, second: str) -> bool:
    """Returns whether two graphemes form a conjunct, as in Tamil or Kannada, which wcwidth measures as one letter."""
    are_joined = unicodedata.combining(first[-1]) == _VIRAMA and unicodedata.category(second[0]) == "Lo"
    return are_joined and width_of(first + second) <= 2


@cache  # so that the remembered rows share their cells
def _pixels(upper: int | None, lower: int | None) -> Cell:
    return UPPER_HALF, Pen(upper, lower)


def _space(paper: int | None) -> Cell:
    return BLANK if paper is None else (" ", Pen(None, paper))


def _cell(character: str, pen: Pen) -> Cell:
    """Returns a character's cell. On a painted screen blocks become pixels, since some fonts leave gaps around them."""
    if character == " " and not pen.reverse:
        return _space(pen.paper)
    if pen.paper is None or character not in (_FULL_BLOCK, UPPER_HALF, LOWER_HALF):
        return character, pen
    return _pixels(pen.paper if character == LOWER_HALF else pen.ink, pen.paper if character == UPPER_HALF else pen.ink)


@lru_cache(maxsize=2048)
def _text_cells(text: str, pen: Pen, surface: int | None, ascii_only: bool) -> tuple[list[Cell], bool]:
    """Returns the text's cells, and whether any of them is half of a wide character."""
    characters = glyphs(text.translate(_TO_ASCII) if ascii_only else text)
    if ascii_only:
        characters = [character if character.isascii() and character else "?" for character in characters]
    pen = pen._replace(paper=pen.paper or surface)
    kinds = {character: _cell(character, pen) for character in set(characters)}
    return list(map(kinds.__getitem__, characters)), "" in characters


@lru_cache(maxsize=2048)
def _strip_cells(strip: Strip) -> tuple[list[Cell], list[int]]:
    """Returns the strip's cells, and the places of those that have a clear pixel."""
    upper, lower = strip
    is_opaque = CLEAR not in upper and CLEAR not in lower
    holes = [] if is_opaque else [x for x in range(len(upper)) if not (upper[x] and lower[x])]
    return list(map(_pixels, upper, lower)), holes


def _paint(row: list[Cell], x: int, strip: Strip) -> None:
    cells, holes = _strip_cells(strip)
    behind = row[x : x + len(cells)]
    row[x : x + len(cells)] = cells
    upper, lower = strip
    for place in holes:
        if upper[place] or lower[place]:
            character, pen = behind[place]
            upper_behind = pen.ink if character == UPPER_HALF else pen.paper
            row[x + place] = _pixels(upper[place] or upper_behind, lower[place] or pen.paper)
        else:
            row[x + place] = behind[place]


def rasterise(strokes: Sequence[Stroke], width: int, pens: dict[str, Pen], ascii_only: bool) -> list[Cell]:
    """Returns a row's cells, with later strokes over earlier ones. Text over pixels brings the base paper with it."""
    base = pens.get(BASE, PLAIN).paper
    row, any_wide = [_space(base)] * width, False
    for x, content, role in strokes:
        if not isinstance(content, str):
            _paint(row, x, content)
            continue
        character, behind = row[x] if 0 <= x < width else BLANK
        surface = behind.paper if character == " " and behind.paper else base
        cells, has_wide = _text_cells(content, pens.get(role, PLAIN), surface, ascii_only)
        if x < 0 or x + len(cells) > width:
            cells, x = cells[max(0, -x) : max(0, width - x)], max(0, x)
        row[x : x + len(cells)] = cells
        any_wide |= has_wide
    return _without_halves(row) if any_wide else row


def _without_halves(row: list[Cell]) -> list[Cell]:
    """Blanks what is left of a wide character that was clipped or partly covered."""
    whole, x = [_space(pen.paper) for _, pen in row], 0
    while x < len(row):
        width = len(glyphs(row[x][0]))
        if width == 1:
            whole[x] = row[x]
        elif width == 2 and x + 1 < len(row) and not row[x + 1][0]:
            whole[x : x + 2] = row[x], ("", row[x][1])
            x += 1
        x += 1
    return whole
