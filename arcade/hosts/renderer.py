"""Compares a canvas with the last one, and returns the bytes that turn one into the other."""

from functools import lru_cache
from itertools import compress
from operator import ne

from arcade.hosts.motion import Point, motion_for
from arcade.hosts.pens import PLAIN, Pen, change_pen, pens_for
from arcade.hosts.profile import Profile
from arcade.ui.canvas import ASCII_STAND_INS, Canvas, Stroke, glyphs

# A character and its pen. A space needs no particular pen, unless it is reversed.
Cell = tuple[str, Pen | None]
BLANK: Cell = (" ", None)

_TO_ASCII = str.maketrans(ASCII_STAND_INS)
_LONGEST_REWRITE = 4  # writing a gap's cells again can be shorter than jumping over them
_SHORTEST_ERASE = 9


@lru_cache(maxsize=512)
def _cells(text: str, pen: Pen, ascii_only: bool) -> tuple[list[Cell], bool]:
    """The text's cells, and whether any of them may be half of a wide character."""
    characters = glyphs(text.translate(_TO_ASCII) if ascii_only else text)
    unusual = isinstance(characters, list)
    if unusual and ascii_only:
        characters = [character if character.isascii() and character else "?" for character in characters]
    return [(character, pen) if character != " " or pen.reverse else BLANK for character in characters], unusual


def rasterise(strokes: list[Stroke], width: int, pens: dict[str, Pen], ascii_only: bool) -> list[Cell]:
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


class Renderer:
    """The canvas is centred in the window, so the cost of a frame does not depend on the window's size."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._kind = profile.kind
        self._between = motion_for(profile.kind).between
        self._erase = profile.kind.sequence("ech")
        self._layout: object = None
        self._strokes: list[list[Stroke]] = []
        self._cells: list[list[Cell]] = []
        self._window = (0, 0)
        self._cursor: Point | None = None
        self._pen = PLAIN
        self._out: list[str] = []

    def forget(self) -> None:
        """Makes the next frame a whole one."""
        self._layout = None

    def render(self, canvas: Canvas, window: tuple[int, int], theme: str, ascii_only: bool) -> bytes:
        ascii_only = ascii_only or not self._profile.unicode
        pens, self._window = pens_for(theme, self._profile), window
        left, top = (window[0] - canvas.width) // 2, (window[1] - canvas.height) // 2
        layout = canvas.width, canvas.height, window, theme, ascii_only
        if whole := layout != self._layout:
            self._layout, self._cursor, self._pen = layout, None, PLAIN
            self._cells = [[BLANK] * canvas.width] * canvas.height
            self._out.append("\x1b[m" if self._kind.is_ansi else "")
        # Each line is erased just before it is drawn, so the screen as a whole is never blank.
        for line in range(window[1]) if whole else range(top, top + canvas.height):
            y = line - top
            if whole:
                self._erase_line_from(0, line)
            if 0 <= y < canvas.height and (whole or canvas.rows[y] != self._strokes[y]):
                cells = rasterise(canvas.rows[y], canvas.width, pens, ascii_only)
                self._update_row(self._cells[y], cells, left, line)
                self._cells[y] = cells
        self._strokes = canvas.rows
        data, self._out = "".join(self._out), []
        return data.encode("utf-8" if self._kind.is_ansi else "latin-1")

    def _update_row(self, old: list[Cell], new: list[Cell], left: int, y: int) -> None:
        changed = list(compress(range(len(new)), map(ne, old, new)))
        end = len(new)
        while end and new[end - 1] is BLANK:
            end -= 1
        done = -1  # the cells before this are on screen
        for x in changed:
            if x < done:
                continue
            if x >= end and changed[-1] - x >= 3:
                self._erase_line_from(left + x, y)
                return
            x -= not new[x][0]  # half of a wide character cannot be written
            if self._cursor != (left + x, y):
                self._reach(new, done, x, left, y)
            done = (new[x] is BLANK and self._erase_blanks(old, new, x)) or self._write(old, new, x, left, y)

    def _reach(self, row: list[Cell], done: int, x: int, left: int, y: int) -> None:
        move = self._between(self._cursor, (left + x, y))
        if 0 < x - done <= _LONGEST_REWRITE and self._cursor == (left + done, y) and not self._pen.reverse:
            gap = row[done:x]
            text = "".join([character for character, pen in gap if pen is None or pen == self._pen])
            if len(text) == len(gap) and text.isascii() and len(text) < len(move):
                move = text
        self._out.append(move)
        self._cursor = left + x, y

    def _erase_blanks(self, old: list[Cell], new: list[Cell], x: int) -> int:
        """Erases a long run in one go, and returns its end. Returns 0 for a run too short to be worth it."""
        end = stop = x
        while stop < len(new) and new[stop] is BLANK:
            stop += 1
            end = stop if old[stop - 1] is not BLANK else end
        if not self._erase or end - x < _SHORTEST_ERASE:
            return 0
        self._use(None)
        self._out.append(self._erase(end - x))
        return end

    def _write(self, old: list[Cell], new: list[Cell], x: int, left: int, y: int) -> int:
        """Writes at the cursor for as long as cells have changed and one pen serves. Returns the next cell."""
        text, pen = new[x]
        after, width, edge = x + 1, len(new), self._window[0] - left
        scrolls = self._kind.wraps_at_once and y == self._window[1] - 1
        while after < width:
            character, next_pen = cell = new[after]
            if character and (next_pen is not pen or pen is None or scrolls or cell == old[after]):
                break
            text += character
            after += 1
        if scrolls and after == edge:
            self._write_corner(new, x, left, y)
            return after
        if pen is not self._pen:
            self._use(pen)
        self._out.append(text)
        self._cursor = None if after == edge else (left + after, y)
        return after

    def _write_corner(self, row: list[Cell], x: int, left: int, y: int) -> None:
        """Writing here would scroll. So the character goes one to the left, and an insertion pushes it in."""
        insert = self._kind.sequence("ich")
        if row[x] is BLANK:
            self._erase_line_from(left + x, y)
        elif insert and x:
            previous = x - 1 - (not row[x - 1][0])
            for (character, pen), opening in ((row[x], ""), (row[previous], insert(x - previous))):
                self._out.append(self._between(None, (left + previous, y)))
                self._use(pen)
                self._out.append(opening + character)
            self._cursor = None

    def _erase_line_from(self, x: int, y: int) -> None:
        self._use(None)
        self._out.append(self._between(self._cursor, (x, y)) + self._kind.strings["el"])
        self._cursor = x, y

    def _use(self, pen: Pen | None) -> None:
        """None asks for any pen under which a space is blank."""
        if pen is None:
            pen = PLAIN if self._pen.reverse else self._pen
        if pen != self._pen:
            self._out.append(change_pen(self._pen, pen))
            self._pen = pen
